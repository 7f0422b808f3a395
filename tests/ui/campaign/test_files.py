import pytest
from filelock import FileLock

from game.campaign import storage
from game.campaign.storage import CampaignFile, delete_campaign, free_path
from game.content.io.locks import InUse, lock_path
from game.ui.campaign.hub import HubScene
from game.ui.campaign.menu import open_campaign
from tests.campaign.helpers import founded
from tests.ui.campaign.helpers import saved, show


@pytest.fixture
def path():
    campaign = founded()
    campaign.company.pages_read = len(campaign.company.story)
    CampaignFile(path := free_path("test"), campaign).save()
    return path


def other_window(path):
    return FileLock(lock_path(path), timeout=0)


def test_a_campaign_in_another_window_is_neither_opened_nor_deleted(driver, path):
    with other_window(path):
        open_campaign(driver.app, path)
        assert "another Enfilade window" in driver.app.scene.words
        assert not any(isinstance(scene, HubScene) for scene in driver.app.scenes)
        with pytest.raises(InUse):
            delete_campaign(path)
    open_campaign(driver.app, path)
    assert isinstance(driver.app.scene, HubScene)


def test_a_campaign_is_held_until_the_main_menu(driver, path):
    open_campaign(driver.app, path)
    driver.app.scene.session.show_hub()
    with pytest.raises(TimeoutError):
        other_window(path).acquire()
    driver.app.home()
    with other_window(path) as lock:
        assert lock.is_locked


def test_a_file_changed_from_outside_is_kept_and_the_player_is_told(driver):
    session = show(driver, founded())
    session.file.path.write_bytes(b"from a sync tool")
    session.change(lambda: setattr(session.company, "credits", 7))
    (backup,) = session.file.path.parent.glob("*.bak")
    assert backup.read_bytes() == b"from a sync tool"
    assert backup.name in driver.app.notices.toasts[-1].words


def test_closing_tries_a_failed_save_again(driver, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    session = show(driver, founded())
    with monkeypatch.context() as patch:
        patch.setattr(storage, "write_atomically", full_disk)
        session.change(lambda: setattr(session.company, "credits", 7))
        driver.app.quit()
        assert driver.app.running
    driver.app.pop()
    driver.app.quit()
    assert (driver.app.running, saved(session).credits) == (False, 7)
