"""The other host: a folder of files that runs the lessons in the visitor's browser."""

from confusion_lab.text import Text


class BuildError(Exception):
    """Why no site was written, as a message of `site.problems` and what fills it."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key, values)
        self.key, self.values = key, values

    def render(self, t: Text) -> str:
        return t(f"site.problems.{self.key}", **self.values)
