import numpy as np
import pytest

from slickbrick.core.accuracy import Confusion


def test_rates_of_a_known_table():
    table = Confusion(10, 2, 3, 5) + Confusion(10, 3, 7, 10)
    rates = table.precision, table.recall, table.f1, table.iou, table.miss_rate
    assert rates == pytest.approx((0.8, 2 / 3, 8 / 11, 4 / 7, 1 / 3))
    assert (table.false_positive_rate, table.overall_accuracy) == pytest.approx((0.25, 0.7))
    assert table.kappa == pytest.approx(0.4)


def test_pixels_and_objects_are_counted():
    found = np.array([[1, 1, 1, 0, 2, 2, 2, 2, 0, 0]])
    truth = np.array([[1, 1, 0, 0, 2, 0, 0, 0, 0, 3]])
    assert Confusion.of_pixels(found > 0, truth > 0) == Confusion(3, 4, 1, 2)
    assert Confusion.of_objects(found, truth) == Confusion(1, 1, 2)
