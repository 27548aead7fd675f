from django.urls import path

from backoffice.insights import front_page, listing

app_name = "insights"
urlpatterns = [
    path("conversations/", listing.conversations, name="conversations"),
    path("price/", front_page.set_price, name="price"),
    path("test-mail/", front_page.send_test_mail, name="test_mail"),
]
