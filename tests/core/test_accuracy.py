import pytest

from slickbrick.core.accuracy import Confusion


def test_rates_of_a_known_table():
    table = Confusion(10, 2, 3, 5) + Confusion(10, 3, 7, 10)
    rates = table.precision, table.recall, table.f1, table.iou, table.miss_rate
    assert rates == pytest.approx((0.8, 2 / 3, 8 / 11, 4 / 7, 1 / 3))
    assert (table.false_positive_rate, table.overall_accuracy) == pytest.approx((0.25, 0.7))
    assert table.kappa == pytest.approx(0.4)
