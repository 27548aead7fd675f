from django.urls import path

from assistant.connect import views

app_name = "connect"
urlpatterns = [
    path("order-service/", views.order_service, name="order_service"),
    path("carriers/", views.carriers, name="carriers"),
]
