from django.urls import path

from demo import views

app_name = "demo"
urlpatterns = [
    path("", views.storefront, name="shop"),
    path("demo/choose", views.choose, name="choose"),
    path("demo/mail", views.mail, name="mail"),
]
