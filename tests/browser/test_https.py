"""The second port, as a phone that is to be the table camera meets it."""

import pytest
from chromium import over_plain_http
from playwright.sync_api import Error

HAS_CAMERA_STREAM = "isSecureContext && 'mediaDevices' in navigator"


def test_past_the_warning_a_phone_has_a_camera_stream_and_is_the_same_device_on_both_ports(room):
    secure_url = over_plain_http(room.server.secure_url())
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        room.phone(secure_url)
    page = room.phone(room.host_url, ignore_https_errors=True).page
    assert page.evaluate(HAS_CAMERA_STREAM) is False
    assert page.goto(secure_url.partition("?")[0]).status == 200
    assert page.evaluate(HAS_CAMERA_STREAM) is True
