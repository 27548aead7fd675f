from django.urls import path

from assistant.channels.rest import chat

urlpatterns = [
    path("messages", chat.Messages.as_view()),
    path("conversations/<str:conversation_id>", chat.ConversationView.as_view()),
    path("understand", chat.Understand.as_view()),
]
