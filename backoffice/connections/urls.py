from django.urls import path

from backoffice.connections import views

app_name = "connections"
urlpatterns = [
    path("order-service/", views.order_service, name="order_service"),
    path("carriers/", views.carriers, name="carriers"),
]
