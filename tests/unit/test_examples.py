"""The digits, and how any labelled data set is split, standardised and mislabelled."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import datasets
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from ddcore import link, registry
from ddcore.app.settings import Values
from ddcore.data.digits import load_digits
from ddcore.data.many_inputs import Variable, write_examples
from ddcore.export import script, source
from ddcore.labs.shared.examples import (
    DIGITS_CREDIT,
    LABEL_NOISE,
    SAMPLES,
    SPLIT_SEED,
    TABLE,
    examples_of,
)
from ddcore.maths.examples import Labelled, principal_components, split_examples


def test_the_digits_are_those_of_scikit_learn_and_carry_their_credit():
    pixels, digits = datasets.load_digits(return_X_y=True)
    assert np.array_equal(load_digits().inputs, pixels)
    assert np.array_equal(load_digits().targets, digits)
    assert DIGITS_CREDIT in examples_of(Values()).notes


def test_a_seed_gives_the_same_rows_and_noise_in_every_release():
    split = split_examples(load_digits(), 200, 0.2, 0)
    assert split.train_rows[:6].tolist() == [360, 1773, 1482, 600, 850, 196]
    assert np.flatnonzero(split.mislabelled)[:6].tolist() == [2, 5, 6, 9, 19, 27]
    assert split.train_labels[:10].tolist() == [6, 6, 9, 2, 5, 7, 3, 2, 2, 5]


@pytest.mark.parametrize("share", [0, 0.1, 0.37, 1])
def test_label_noise_moves_that_share_of_the_training_labels_and_nothing_else(share):
    digits = load_digits()
    split, less = (split_examples(digits, 300, noise, 4) for noise in (share, share / 2))
    assert split.mislabelled.sum() == round(300 * share)
    assert sorted([*split.train_rows, *split.test_rows]) == list(range(1797))
    assert np.array_equal(split.true_labels, digits.targets[split.train_rows])
    assert np.array_equal(split.test_y.argmax(axis=1), digits.targets[split.test_rows])
    assert np.array_equal(split.train_y.argmax(axis=1), split.train_labels)
    assert np.array_equal(split.train_labels[less.mislabelled], less.train_labels[less.mislabelled])


def test_numbers_are_standardised_by_the_training_rows_only():
    x, y = datasets.load_diabetes(return_X_y=True, scaled=False)
    split = split_examples(Labelled(x, y, 0), 100, 0, 1)
    for raw, standard in ((x, split.test_x), (y[:, None], split.test_y)):
        scaler = StandardScaler().fit(raw[split.train_rows])
        assert standard == pytest.approx(scaler.transform(raw[split.test_rows]))


def test_an_input_that_is_constant_in_training_is_left_out():
    x = np.c_[np.arange(10.0), np.full(10, 0.1)]
    x[split_examples(Labelled(x, x[:, 0], 0), 7, 0, 0).test_rows, 1] = 1e6
    assert not split_examples(Labelled(x, x[:, 0], 0), 7, 0, 0).test_x[:, 1].any()


def test_principal_components_agree_with_scikit_learn():
    digits = load_digits()
    split = principal_components(split_examples(digits, 600, 0, 2), 12)
    pca = PCA(12, svd_solver="full").fit(digits.inputs[split.train_rows])
    scale = pca.transform(digits.inputs[split.train_rows]).std()
    assert split.test_x == pytest.approx(pca.transform(digits.inputs[split.test_rows]) / scale)
    assert split.standardise(digits.inputs[split.test_rows]) == pytest.approx(split.test_x)


def test_a_table_is_split_like_the_digits_and_keeps_rows_for_the_test():
    site = Variable("site; or: 5%", np.arange(20) % 3, ("a,b", "c", "d"))
    kind = Variable("kind", np.arange(20) % 2, ("no", "yes"))
    table = TABLE.read(write_examples([Variable("size", np.arange(20) / 7), site], kind))
    assert (table.inputs[1].name, table.inputs[1].categories) == (site.name, site.categories)
    examples = examples_of(Values({TABLE: table}))
    assert examples is examples_of(Values({TABLE: table, SAMPLES: 500}))
    assert (examples.split.train_x.shape, examples.split.test_y.shape) == ((14, 4), (6, 2))
    assert (examples.highest, examples.split.data.classes) == ({"samples": 14}, 2)


@pytest.mark.parametrize(
    "table", ["", "v1;rows=6;a%0Ab:1,2,3,4,5,6.5;c:0,1,2,0,1,2:x,y,z;y:1,4,2,8,5,7"]
)
def test_a_script_has_the_examples_of_its_lab(table, monkeypatch):
    main = source.Function("ddcore.labs.shared.script", "main", ["split"], "pass", set())
    shared = [*source.functions(main.module)]
    monkeypatch.setattr(source, "functions", lambda name: shared if name == main.module else [main])
    lab = replace(registry.load("fit"), controls=[SAMPLES, LABEL_NOISE, SPLIT_SEED, TABLE])
    state, scope = link.Link(lab), {}
    state.apply({"table": table, "label_noise": "0.3", "split_seed": "5"})
    code = script.write(state, "en")
    exec(code, scope)
    for name in ("train_x", "train_y", "test_x", "test_y"):
        expected = getattr(examples_of(state.values).split, name)
        assert np.array_equal(getattr(scope["split"], name), expected)
    assert ("CC BY 4.0" in code) == (not table)
    assert not state.problems and "import ddcore" not in code and len(code) < 75_000
