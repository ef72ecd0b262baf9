"""Questions, challenges and homework."""

from confusion_lab.panel.practice import PracticePage

page = PracticePage()
if page.state.mode == "questions":
    page.questions()
elif page.state.mode == "challenges":
    page.challenges()
else:
    page.homework()
