import gc

import pytest

from natlog.collector import paused_collector


@pytest.mark.parametrize("before", [gc.disable, gc.enable])
def test_the_collector_is_left_as_it_was_even_after_an_error(before):
    before()
    enabled = gc.isenabled()
    with pytest.raises(KeyError), paused_collector():
        assert not gc.isenabled()
        raise KeyError
    after = gc.isenabled()
    gc.enable()
    assert after == enabled
