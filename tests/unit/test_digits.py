"""Random features on the digits and on tables, against scikit-learn and literal loops."""

import math

import numpy as np
import pytest
from sklearn import datasets
from sklearn.linear_model import LinearRegression, Ridge

from ddcore import link
from ddcore.app import cache
from ddcore.app.text import InputError, say
from ddcore.data.digits import load_digits
from ddcore.export import plotting
from ddcore.fast.feature_models import wide_spectrum
from ddcore.guides.withhold import Excerpt, of_figure, only_givens
from ddcore.labs.digits.model import answers_of
from ddcore.labs.digits.settings import DRAWING
from ddcore.labs.shared.examples import examples_of
from ddcore.maths.examples import split_examples
from ddcore.maths.random_features import feature_model, random_layer, relu_features
from ddcore.maths.spectral import decompose
from ddcore.maths.strokes import image_of
from support.downloads import csv_rows
from support.native import panel, readouts, run
from support.pen import OUTLINES, by_a_shaky_hand

NOISY = "lab=digits&samples=60&label_noise=0.2"
PLUS = "50105090-20508050"


def features(fragment, p):
    split = examples_of(link.read_strictly(fragment).values).split
    inputs = split.train_x.shape[1]
    drawn = np.random.default_rng(1).normal(0, inputs**-0.5, (p, inputs + 1))
    w, b = drawn[:, :-1].T, drawn[:, -1]
    return split, *(np.maximum(x @ w + b, 0) for x in (split.train_x, split.test_x))


def table_of(bunch):
    columns = [f"x{j}:{','.join(map(repr, x.tolist()))}" for j, x in enumerate(bunch.data.T)]
    names = f":{','.join(bunch.target_names)}" if "target_names" in bunch else ""
    target = f"target:{','.join(map(repr, bunch.target.tolist()))}{names}"
    return f"lab=digits&table=v1;rows={len(bunch.target)};{';'.join(columns)};{target}"


@pytest.mark.parametrize("ridge", [0, 1e-3, 30])
@pytest.mark.parametrize("p", [10, 60, 63, 77, 2000])
def test_it_is_scikit_learns_ridge_on_the_same_features(p, ridge):
    split, train, test = features(NOISY, p)
    theirs = Ridge(ridge, fit_intercept=False, solver="svd").fit(train, split.train_y)
    result = run(f"{NOISY}&p={p}&ridge={ridge}")
    ours = {each.name: each.value for each in result.readouts}
    said = theirs.predict(train).argmax(axis=1)
    assert ours["weight_norm"] == pytest.approx(np.linalg.norm(theirs.coef_), 1e-7)
    assert ours["test_mistakes"] == np.mean(theirs.predict(test).argmax(1) != split.test_labels)
    assert ours["train_mistakes"] == np.mean(said != split.train_labels)
    assert ours["memorised"] == np.mean((said == split.train_labels)[split.mislabelled])
    curve = dict(zip(result.arrays["sizes"], result.arrays["test_mistakes_by_size"], strict=True))
    assert p == 77 or curve[p] == ours["test_mistakes"]


def test_steps_are_those_of_gradient_descent():
    split, train, test = features(NOISY, 100)
    weights, rate = np.zeros((100, 10)), 1 / (np.linalg.norm(train, 2) ** 2 + 2)
    for _ in range(40):
        weights -= rate * (train.T @ (train @ weights - split.train_y) + 2 * weights)
    ours = readouts(f"{NOISY}&p=100&ridge=2&steps=40")
    assert ours["weight_norm"] == pytest.approx(np.linalg.norm(weights), 1e-9)
    assert ours["test_mistakes"] == np.mean((test @ weights).argmax(1) != split.test_labels)


def test_the_images_are_the_ones_that_their_captions_describe():
    split, train, test = features(NOISY, 60)
    u, sigma, vt = np.linalg.svd(train)
    whole, without = (
        (test @ vt[:r].T / sigma[:r] @ u.T[:r] @ split.train_y).argmax(axis=1) for r in (60, 59)
    )
    truth, result = split.test_labels, run(f"{NOISY}&p=60&digits_view=images")
    wrong = whole != truth
    for name, chosen in (("misread", wrong), ("weakest", wrong & (without == truth))):
        [mark], first = panel(result, name).marks, np.flatnonzero(chosen)[:24]
        assert mark.captions == [f"{truth[i]}→{whole[i]}" for i in first]
        assert np.array_equal(16 * mark.ink, datasets.load_digits().images[split.test_rows[first]])
        assert f"{chosen.sum():,}" in say(mark.label, "en")
    assert readouts(f"{NOISY}&p=60")["mistakes_without_weakest"] == np.mean(without != truth)
    repeated, resisted = panel(result, "mislabelled").marks
    assert repeated.captions == [f"{k}→{k}" for k in split.train_labels[split.mislabelled]]
    assert not resisted.captions
    right, wrong = panel(run(f"{NOISY}&p=60&digits_view=images&label_noise=0"), "mislabelled").marks
    assert right.captions == [f"{k}→{k}" for k in split.true_labels[:24]] and not wrong.captions


def test_the_current_fit_comes_first_and_idle_time_readies_the_sliders():
    cache.forget()
    state = link.read_strictly("lab=digits&samples=10&p=300")
    state.lab.view(state.values).unfinished().finish()
    early = state.lab.view(state.values)
    assert early.readouts[0].value > 0 and np.isnan(early.arrays["test_mistakes_by_size"]).all()
    whole = state.lab.run(state.values)
    assert "note.thinned" in [note.key for note in whole.notes]
    list(whole.groundwork())
    for moved in ("ridge=10", "steps=100"):
        later = link.read_strictly(f"lab=digits&samples=10&p=300&{moved}")
        assert not later.lab.view(later.values).unfinished()


def test_the_gram_matrix_is_used_only_where_it_is_safe():
    rng = np.random.default_rng(0)
    u, _, vt = np.linalg.svd(rng.normal(size=(20, 50)), full_matrices=False)
    for weakest in (1e-1, 2e-4, 1e-7, 0):
        phi = u * np.append(np.linspace(1, 0.5, 19), weakest) @ vt
        found = wide_spectrum(phi)
        assert found.sigma == pytest.approx(decompose(phi).sigma, rel=1e-7, abs=0)
        assert found.u * found.sigma @ found.vt == pytest.approx(phi, abs=1e-12)


def test_features_are_nested_and_their_stream_is_pinned():
    assert np.array_equal(random_layer(64, 5, 1), random_layer(64, 50, 1)[:5])
    assert 8 * random_layer(64, 1, 1)[0, :2] == pytest.approx([0.34558419, 0.82161814])
    assert relu_features(np.array([[2.0], [-2.0]]), np.array([[1.0, 1.0]])).tolist() == [[3], [0]]


@pytest.mark.parametrize(
    "seed", [901, 902, *(pytest.param(s, marks=pytest.mark.slow) for s in range(903, 931))]
)
def test_the_peak_stands_at_the_threshold_on_fresh_seeds(seed):
    arrays = run(f"lab=digits&split_seed={seed}&feature_seed={seed + 100}").arrays
    sizes, test = arrays["sizes"], arrays["test_mistakes_by_size"]
    assert sizes[np.argmax(test * (sizes >= 10))] == 200
    assert test[-1] < 0.1 and test[-1] < test[sizes < 200].min() < 0.2
    assert test[sizes == 200] > 0.5


@pytest.mark.parametrize("load", [datasets.load_iris, datasets.load_wine])
def test_a_table_of_classes_has_the_peak_and_no_images(load):
    result = run(f"{table_of(load())}&digits_view=draw&drawing={PLUS}")
    sizes, test = result.arrays["sizes"], result.arrays["test_mistakes_by_size"]
    assert [each.name for each in result.panels] == ["errors", "spectrum"]
    assert test[sizes < 100].min() < 0.1 and test[sizes > 70].max() > 0.3 and test[-1] < 0.15


def test_a_number_as_the_target_gives_mean_squared_errors():
    fragment = table_of(datasets.load_diabetes(scaled=False))
    split, train, test = features(fragment, 20)
    theirs = LinearRegression(fit_intercept=False).fit(train, split.train_y)
    ours = readouts(f"{fragment}&p=20")
    assert ours["test_error"] == pytest.approx(np.mean((theirs.predict(test) - split.test_y) ** 2))
    assert "test_mistakes" not in ours and ours["test_error"] < 0.8
    at_threshold = readouts(f"{fragment}&p=200")
    assert at_threshold["train_error"] == 0 and at_threshold["test_error"] > 10


def test_directions_that_float64_drops_are_shown_and_said():
    x = ",".join(map(str, range(40)))
    fragment = f"lab=digits&table=v1;rows=40;x:{x};y:{','.join(str(k * k % 7) for k in range(40))}"
    result = run(f"{fragment}&p=28")
    assert result.summary.key == "summary.truncated" and result.arrays["truncated"].any()
    assert {"note.truncated", "note.stretch"} <= {note.key for note in result.notes}
    assert panel(result, "spectrum").marks[-1].style == "hatched"
    assert "note.unresolved" in [note.key for note in run(f"{fragment}&p=28&ridge=1").notes]


def test_drawn_digits_are_read_like_the_data_sets_own():
    rng = np.random.default_rng(7)
    drawn = [(k, by_a_shaky_hand(o, rng)) for k, each in OUTLINES.items() for o in each * 4]
    pictures = [(digit, image_of(drawing)) for digit, drawing in drawn]
    ink = np.mean([image.sum() for _, image in pictures])
    assert ink == pytest.approx(load_digits().inputs.sum(axis=1).mean(), 0.1)
    split = split_examples(load_digits(), 200, 0, 7)
    models = (feature_model(split.train_x, split.test_x[:1], p, 7) for p in (50, 200, 2000))
    fits = [answers_of(model, split, 0, math.inf) for model in models]
    small, threshold, large = (np.mean([f.read_image(i) == k for k, i in pictures]) for f in fits)
    assert large > 0.8 and small > 0.6 and threshold < 0.4


def test_a_drawings_place_and_size_make_no_difference():
    assert np.array_equal(image_of("000020000040"), image_of("401080104090"))
    for lone in ("5050", "10509050", "50105090"):
        image = image_of(lone)
        assert image.any() and np.array_equal(image, image[::-1, ::-1])


@pytest.mark.parametrize("given", ["501", "5010-", "-5010", "50x0", "５０１０", "5010" * 501])
def test_a_bad_drawing_is_refused(given):
    with pytest.raises(InputError, match="drawing"):
        DRAWING.read(given)


def test_a_drawing_of_version_1_keeps_its_meaning():
    [pad] = panel(run(f"{NOISY}&digits_view=draw&drawing={PLUS}"), "pad").marks
    np.testing.assert_equal(pad.x, [50, 50, np.nan, 20, 80, np.nan])
    np.testing.assert_equal(pad.y, [10, 90, np.nan, 50, 50, np.nan])


def test_a_guide_can_show_some_images_and_a_pad_that_is_fixed():
    figure = of_figure(panel(run(NOISY), "answers"), Excerpt("answers", x=(0, 6)), math.inf)
    assert sorted(place for mark in figure.marks for place in mark.places) == list(range(6))
    assert sum(len(mark.ink) for mark in figure.marks) == figure.x.high == 6
    result = run(f"{NOISY}&digits_view=draw&drawing={PLUS}")
    for drag, setting in ((True, DRAWING), (False, None)):
        [pad] = of_figure(panel(result, "pad"), Excerpt("pad", drag=drag), math.inf).marks
        assert pad.setting == setting
    assert not panel(only_givens(result), "verdicts").marks


def test_images_reach_a_spreadsheet_and_matplotlib():
    fragment = f"{NOISY}&digits_view=images"
    result = run(fragment)
    [mark] = (figure := panel(result, "misread")).marks
    head, *rows = csv_rows(figure)
    assert head[-1] == "Pixel 64" and [row[1] for row in rows] == mark.captions
    assert np.array_equal(np.array([row[2:] for row in rows], float), mark.ink.reshape(-1, 64))
    [axes] = plotting.draw(link.read(fragment), result, "en", ["misread"]).axes
    assert np.array_equal([image.get_array() for image in axes.images], mark.ink)
    assert [each.get_text() for each in axes.texts] == mark.captions
