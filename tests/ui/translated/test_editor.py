"""The editor, in the long test language. What a map holds is its author's text, and stays as written."""

import re

from game.editor import forms
from game.editor.files import MapFile
from game.language import tr
from game.ui.editor.scene import EditorScene
from game.ui.editor.start import EditorStartScene
from tests.ui.accented import assert_translated

MAP = """
name = "Zz"
grid = '''
1.......
........
.......2
'''
[[sides]]
name = "Zza"
[[sides]]
name = "Zzb"
[[units]]
name = "Zzc"
side = 2
at = [4, 1]
[[vehicles]]
type = "ground-cycle"
at = [2, 1]
[[tasks]]
title = "Zzd"
object = "console"
at = [5, 0]
[[goals]]
title = "Zze"
kind = "zone"
area = { from = [3, 0], to = [4, 1] }
[[triggers]]
when = { turn = 2 }
do = { say = "Zzf" }
[[labels]]
text = "Zzg"
at = [3, 2]
"""
OWN = sorted(re.findall(r"Zz\w*", MAP), key=len, reverse=True)


def test_the_start_screen(foreign):
    foreign.open(EditorStartScene(foreign.app))
    assert_translated(foreign)


def test_the_tools_each_form_and_the_dialogs(foreign):
    scene = foreign.open(EditorScene(foreign.app, MapFile(MAP, "zz")))
    foreign.settle()
    assert_translated(foreign, OWN)
    foreign.click(tr("Stamp…"))
    assert_translated(foreign, OWN)
    foreign.press("escape")
    foreign.click(tr("Mission"))
    for entry in forms.entries(scene.document):
        scene.tools.entry = entry
        assert_translated(foreign, OWN)
    foreign.click(tr("Add…"))
    assert_translated(foreign, OWN)
