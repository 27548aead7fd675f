from django.urls import path

from backoffice.privacy import pages

app_name = "privacy"
urlpatterns = [
    path("retention/", pages.period, name="retention"),
    path("customer/", pages.customer, name="customer"),
]
