"""What both tabs start from: the examples, their sweep, and the network of the chosen width."""

from dataclasses import dataclass
from typing import Any

from ddcore.app.cache import cached
from ddcore.app.lab import Button, Readout
from ddcore.app.settings import Setting, Values
from ddcore.app.task import Task
from ddcore.app.text import Text, Words, show
from ddcore.labs.network.model import Snapshot, Trainer
from ddcore.labs.network.settings import COMPONENTS, DECAY, EPOCHS, RATE, RETRAINING, UNITS, text
from ddcore.labs.network.sweep import WidthSweep, epochs_up_to
from ddcore.labs.shared.examples import TABLE, Examples, examples_of
from ddcore.labs.sharpness.state import NET_SEED

DIVERGED = 10  # times the loss at the start


@cached(keep=6)
def _sweep(*chosen: Any) -> tuple[Examples, WidthSweep]:
    values = Values(zip(RETRAINING, chosen, strict=True))
    examples = examples_of(values, None if values[TABLE] else values[COMPONENTS])
    split = examples.split
    rows = split.train_x, split.train_y, split.test_x, split.test_y
    return examples, WidthSweep(Trainer(*rows, values[DECAY], values[RATE], values[NET_SEED]))


@cached(keep=2, passing=True)
def training(sweep: WidthSweep, sizes: tuple[int, ...], epochs: int) -> Task[WidthSweep]:
    return Task(sweep, sweep.train(sizes, epochs))


@dataclass(frozen=True)
class ChosenWidth:
    """Its words speak of mistakes where the target is a class, and otherwise of errors."""

    examples: Examples
    sweep: WidthSweep
    units: int
    epochs: int
    unused: tuple[Setting[Any], ...]

    @classmethod
    def of(cls, values: Values) -> "ChosenWidth":
        examples, sweep = _sweep(*(values[each] for each in RETRAINING))
        unused = (COMPONENTS,) if values[TABLE] else ()
        return cls(examples, sweep, values[UNITS], values[EPOCHS], unused)

    @property
    def snapshot(self) -> Snapshot | None:
        """None until it is trained."""
        return self.sweep.snapshots[self.units].get(self.epochs)

    @property
    def measure(self) -> str:
        return "mistakes" if self.sweep.trainer.has_classes else "error"

    def label(self, rows: str) -> Text:
        return text(f"{rows}_{self.measure}")

    def written(self, error: float) -> str:
        return f"{show(100 * error)}%" if self.sweep.trainer.has_classes else show(error)

    def readout(self, rows: str, error: float | None) -> Readout:
        shown = None if error is None else self.written(error)
        return Readout(f"{rows}_{self.measure}", self.label(rows), error, shown=shown)

    def progress(self) -> Text:
        reached = self.sweep.reached(self.units, self.epochs)
        facts = {"units": self.units, "reached": f"{reached:,}", "epochs": f"{self.epochs:,}"}
        return text("summary.training", **facts)

    def stop(self, also: str = "") -> Button:
        return Button(
            text("stop"), f"{EPOCHS.name}={self.sweep.reached(self.units, self.epochs)}{also}"
        )

    def notes(self, *own: Words) -> list[Words]:
        """Whatever went wrong in training, then a tab's own notes, then those on the data."""
        notes: list[Words] = []
        if last := self.snapshot:
            known = self.sweep.snapshots[self.units]
            losses = [known[each].loss for each in epochs_up_to(self.epochs) if each in known]
            # Adam's first steps may overshoot, so a run that has recovered does not count.
            if max(losses) > DIVERGED * losses[0] and last.loss > losses[0] / 2:
                notes.append(text("note.diverged", first=losses[0], worst=max(losses)))
            elif _is_constant(self.sweep.trainer, last):
                notes.append(text("note.constant"))
        notes += own
        if changed := int(self.examples.split.mislabelled.sum()):
            notes.append(text("note.noise", changed=changed, n=len(self.sweep.trainer.train_x)))
        return [*notes, *self.examples.notes]


@cached(keep=16, passing=True)
def _is_constant(trainer: Trainer, snapshot: Snapshot) -> bool:
    outputs = trainer.network(snapshot.units, snapshot.adam).predict(trainer.train_x)
    return bool(outputs.std(axis=0).max() < 1e-6)
