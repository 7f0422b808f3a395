"""Posts guards and patrols on the places that the blocks mark for them."""

from game.content.maps.generator.config import CONFIG, Table
from game.content.maps.generator.draft import Draft
from game.grid.geometry import Region, Square, bearing


def post_guards(draft: Draft, units: list[Table], hidden: Region, unaware: bool) -> None:
    """Unaware guards look outwards, and every other one walks a round. The rest face the enemy's start."""
    site, posts = draft.site, list[Square]()
    distances = site.distances(site.terrain.bit(draft.centre), CONFIG.guard_rings[-1])
    rings = [hidden & site.band(distances, 1, most) for most in CONFIG.guard_rings]
    sentries, rounds = site.marked("guard"), site.marked("patrol")
    assert site.ground.exit
    way_out = hidden & site.band(
        site.distances(site.terrain.bit(site.ground.exit), CONFIG.picket_distance[1]), *CONFIG.picket_distance
    )
    for index, unit in enumerate(units):
        walks = unaware and index % CONFIG.patrols == 1
        marks = rounds if walks else sentries
        picket = [way_out & sentries, way_out] if index % CONFIG.pickets == CONFIG.pickets - 1 else []
        post = site.post([*picket, *(ring & marks for ring in rings[:-1]), *rings], posts, CONFIG.post_gap)
        posts.append(post)
        facing = bearing(draft.centre, post) if unaware else bearing(post, draft.starts[0].middle)
        unit.update(at=list(post), facing=facing.label)
        if unaware:
            unit["unaware"] = True
        if walks:
            least, most = CONFIG.patrol_length
            beat = site.band(site.distances(site.terrain.bit(post), most), least, most) & site.free & rings[-1]
            if beat:
                unit["patrol"] = [list(site.pick(beat & rounds, beat & sentries, beat)), list(post)]
