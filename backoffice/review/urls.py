from django.urls import path

from backoffice.review.pages import history, playground, reply_search, review, scenarios

app_name = "review"
urlpatterns = [
    path("review/", review.page, name="review"),
    path("review/again/", review.again, name="review_again"),
    path("review/discard/", review.discard, name="discard"),
    path("review/publish/", review.publish, name="publish"),
    path("review/<int:review_id>/progress/", review.progress, name="progress"),
    path("review/<int:review_id>/cases/<int:position>/", review.cases, name="cases"),
    path("history/", history.page, name="history"),
    path("history/compare/", history.compare, name="compare"),
    path("history/<int:number>/roll-back/", history.roll_back, name="roll_back"),
    path("history/<int:number>/download/", history.download, name="download"),
    path("draft/download/", history.download_draft, name="download_draft"),
    path("draft/upload/", history.upload, name="upload"),
    path("playground/", playground.page, name="playground"),
    path("playground/become/", playground.become, name="playground_become"),
    path("playground/act/", playground.act, name="playground_act"),
    path("scenarios/", scenarios.listing, name="scenarios"),
    path("scenarios/download/", scenarios.download, name="download_scenarios"),
    path("scenarios/from/<str:conversation_id>/", scenarios.from_conversation, name="scenario_from_conversation"),
    path("scenarios/<int:scenario_id>/", scenarios.page, name="scenario"),
    path("scenarios/<int:scenario_id>/rename/", scenarios.rename, name="rename_scenario"),
    path("scenarios/<int:scenario_id>/accept/", scenarios.accept, name="accept_scenario"),
    path("scenarios/<int:scenario_id>/delete/", scenarios.delete, name="delete_scenario"),
    path("told/", reply_search.page, name="told"),
]
