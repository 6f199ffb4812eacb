"""What people type, varied so that no cache can answer for the bot."""

SKILLS = (
    *("Stealth", "Recon", "Carouse", "Mechanic", "Medic", "Streetwise", "Persuade", "Vacc Suit", "Broker"),
    *("Investigate", "Deception", "Survival", "Gun Combat (slug)", "Engineer (power plant)", "Admin", "Steward"),
)
_SYLLABLES = ("ar", "bel", "cor", "dun", "esh", "fa", "gil", "hu", "ish", "jo", "lem", "mir", "no", "pra", "sul", "tev")
_WORDS = ("past", "the", "guard", "under", "a", "cargo", "ramp", "while", "rain", "hides", "our", "tracks", "again")


class Inputs:
    def __init__(self, random):
        self.random = random
        self._names = set()

    def pick(self, *choices):
        return self.random.choice(choices)

    def number(self, low, high):
        return self.random.randint(low, high)

    def skill(self):
        return self.pick(*SKILLS)

    def words(self, count=5):
        return " ".join(self.random.choices(_WORDS, k=count))

    def name(self):
        """Never the same twice."""
        name = " ".join("".join(self.random.choices(_SYLLABLES, k=k)).title() for k in (2, 3))
        if name in self._names:
            return self.name()
        self._names.add(name)
        return name

    def upp(self):
        return "".join(self.random.choices("56789AB", k=6))

    def skills(self):
        return ", ".join(f"{skill} {self.number(0, 3)}" for skill in self.random.sample(SKILLS, 8))

    def task(self):
        parts = (
            self.skill().lower(),
            self.pick("", "", "dex", "int", "edu"),
            self.pick("", "", "easy", "difficult", "10+"),
            self.pick("", "", "", "adv", "dis"),
            self.pick("", "", f"{self.number(-3, 3):+}[{self.pick(*_WORDS)}]"),
            self.pick("", f"# {self.words()}"),
        )
        return " ".join(filter(None, parts))

    def dice(self):
        return self.pick("2D", "D66", "3d6kh2", "1Dx10", f"{self.number(1, 6)}D{self.number(-3, 3):+}", "2d6+1d4")
