from random import Random


class LoadedDice:
    """Gives the faces that it was loaded with, and after those seeded ones."""

    def __init__(self, faces=()):
        self.left = list(faces)
        self.thrown = 0
        self._spare = Random(1977)

    def load(self, *faces):
        self.left = list(faces)

    def randint(self, low, high):
        self.thrown += 1
        face = self.left.pop(0) if self.left else self._spare.randint(low, high)
        assert low <= face <= high
        return face
