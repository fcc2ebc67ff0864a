from playwright.sync_api import expect

from benchmarks.serving import Device


def test_a_deleted_match_comes_back_from_the_downloaded_file(room, tmp_path_factory):
    host = Device(room.server.url)
    host.set_up_match()
    tablet = room.open(room.host_url.replace("/?", "/history/?"))
    with tablet.page.expect_download() as download:
        tablet.page.get_by_role("link", name="Back up").click()
    file = tmp_path_factory.mktemp("downloads") / download.value.suggested_filename
    download.value.save_as(file)
    host.post("/history/1/delete")
    tablet.page.reload()
    expect(tablet("main")).not_to_contain_text("Dee")

    tablet("#backup-file").set_input_files(__file__)
    expect(tablet("#message")).to_contain_text("not a backup")
    tablet("#backup-file").set_input_files(file)
    expect(tablet("#restored")).to_contain_text("brought up to date: 1.")
    expect(tablet("main")).to_contain_text("Dee")
    tablet("#backup-file").set_input_files(file)
    expect(tablet("#restored")).to_contain_text("here already")
    tablet.assert_accessible()
