"""Keywords whose values are more than a word."""

import numpy as np
import pytest
import quarterturn


@pytest.mark.parametrize("turn", ["40\naxis-change=9", "fast", True, None])
def test_a_cost_is_a_number_and_never_more_of_the_file(turn):
    with pytest.raises(quarterturn.OptionError, match="expected f64"):
        quarterturn.solve("R U", costs={"turn": turn})


@pytest.mark.parametrize("turn", [40, 40.0, np.int8(40), np.float32(40)])
def test_a_cost_is_any_kind_of_number(turn):
    assert quarterturn.solve("R U", costs={"turn": turn}).execution_ms == 80
