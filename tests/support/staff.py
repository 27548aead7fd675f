"""Staff who are signed in to the admin: in this process, or in a running `Server`."""

_SIGN_IN = """
from django.contrib.auth.models import Group, User
from django.test import Client

for name in {names!r}:
    user, client = User.objects.create(username=name.lower(), first_name=name, is_staff=True), Client()
    user.groups.add(Group.objects.get(name={group!r}))
    client.force_login(user)
    print(client.cookies["sessionid"].value)
"""


def sign_in(client, name, *groups, may=(), **details):
    """Signs `client` in as a new member of staff, and returns the user. `may` has permissions by their codenames."""
    from django.contrib.auth.models import Group, Permission, User  # benchmarks import this module without Django

    user = User.objects.create_user(name, is_staff=True, **details)
    user.groups.set(Group.objects.filter(name__in=groups))
    user.user_permissions.set(Permission.objects.get(codename=codename) for codename in may)
    client.force_login(user)
    return user


def sessions_of(server, group, *names):
    """A session cookie for each new member of the group."""
    return server.python(_SIGN_IN.format(group=group, names=names)).split()[-len(names) :]
