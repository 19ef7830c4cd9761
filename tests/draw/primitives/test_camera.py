import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.draw.primitives.camera import Camera

cameras = st.builds(
    Camera,
    st.floats(5, 200),
    st.floats(5, 200),
    st.tuples(st.floats(-500, 500), st.floats(-500, 500)),
    st.integers(0, 3),
)


def test_the_two_scales_belong_to_the_screen_whichever_way_the_mat_is_turned():
    assert Camera(100, 90, (10, 20)).to_screen((2, 1)) == (210, 110)
    assert Camera(100, 90, (10, 20), quarter_turns=1).to_screen((2, 1)) == (-90, 200)


@given(cameras)
def test_picking_undoes_drawing(camera):
    assert camera.to_mat(camera.to_screen((3.5, 7.25))) == pytest.approx((3.5, 7.25))


@given(cameras)
def test_zooming_keeps_what_is_under_the_pointer(camera):
    zoomed = camera.zoomed(1.5, (300, 200))
    assert zoomed.to_screen(camera.to_mat((300, 200))) == pytest.approx((300, 200))
    assert zoomed.scale_y == pytest.approx(camera.scale_y * 1.5)
