"""Renamed methods. A class gets its old names as its module loads, so this part of the table is always read."""

METHODS: dict[str, dict[str, str]] = {
    "battle.ecs.entities": {"Entities.assemble": "snapshot"},
    "battle.fog.memory": {"MapMemory.notice": "mark_changed"},
    "battle.fog.visibility": {
        "FogOfWar.look_again": "refresh", "FogOfWar.open_eyes": "rebuild", "FogOfWar.survey": "memory",
    },
    "battle.journal": {"Journal.journal": "entries"},
    "battle.world": {
        "World.admit": "add_entity", "World.amend": "update", "World.book": "rulebook", "World.chronicle": "journal",
        "World.confide": "tell_side", "World.deed": "notify", "World.disclose": "reveal_orders",
        "World.proclaim": "broadcast", "World.put_together": "put_all", "World.reshape": "set_tile",
        "World.sight": "fog", "World.tally": "broadcast_scores",
    },
    "bots.base": {"BotRandom.below": "randrange", "BotRandom.pick": "choice", "BotRandom.share": "random"},
    "bots.cache": {"Memo.recall": "get_or_compute"},
    "bots.utility.analysis.enemies": {
        "KnownEnemy.aspect": "cover_map", "KnownEnemy.mark": "target", "KnownEnemy.sallies": "moves",
    },
    "bots.utility.analysis.exposure": {"PositionSurvey.volley": "volley_points", "PositionSurvey.weigh": "add_enemy"},
    "bots.utility.analysis.situation": {
        "Situation.goes": "activations", "Situation.post": "anchor", "Situation.price": "point_value",
        "Situation.staying": "chance_to_stay",
    },
    "grid.bit_grid": {"BitGrid.disc_by_square": "disc_by_radius_squared", "BitGrid.sidestep": "orthogonal_neighbours"},
    "match.scripts.captions": {"CueTrigger.fits": "matches"},
    "match.scripts.script": {"Script.rehearse": "dry_run"},
    "model.state": {"BattleState.remove_marker": "remove"},
    "records.record": {"Record.stretches": "segment_ranges"},
    "rules.notation": {"DiceExpression.greatest": "maximised"},
    "rules.rolls": {"RollTable.told": "describe"},
    "tactics.combat.attacks": {
        "Attack.deadly": "instant_kill", "Attack.fitting_chance": "component_chance",
        "Attack.structural": "hull_damage",
    },
    "tactics.movement.routes": {"RoutePlanner.over": "route_over", "RoutePlanner.to": "route_to"},
    "ui.autosave": {"Autosaver.rescue": "save_after_crash"},
    "ui.battle_log": {"BattleLog.tell": "add_event"},
    "ui.board.animation.emitter": {
        "Emitter.adorn": "decorate", "Emitter.crumble": "dust_burst", "Emitter.say": "float_text",
    },
    "ui.board.animation.events": {"EventAnimations.perform": "animate"},
    "ui.board.animation_state": {"AnimationState.mark": "add_decal"},
    "ui.board.pen": {"Pen.shout": "outlined_text", "Pen.thing": "sprite"},
    "ui.board.terrain.masks": {"TerrainMasks.bed": "base_tile"},
    "ui.keymap": {"Keymap.rivals": "conflicts"},
    "ui.play.controller": {
        "OrderController.bar_commands": "bar_buttons", "OrderController.commit_command": "commit_button",
        "OrderController.list_all": "open_action_menu", "OrderController.squad_commands": "squad_buttons",
        "OrderController.take": "use_tool", "OrderController.tool_commands": "tool_buttons",
        "OrderController.turn": "cycle_setting",
    },
    "ui.play.cursor": {"Cursor.rest_on": "reset_to"},
    "ui.play.hotseat": {
        "Hotseat.lift": "end_handover", "Hotseat.pass_on": "show_next_viewer", "Hotseat.straggler": "next_viewer",
    },
    "ui.play.orders.draft": {
        "OrderDraft.affords": "can_afford", "OrderDraft.after": "after_order", "OrderDraft.ahead": "forecast",
        "OrderDraft.doomed": "blast_zone", "OrderDraft.hostile": "is_enemy", "OrderDraft.in_force": "effective_orders",
        "OrderDraft.kept": "base_order", "OrderDraft.standing": "standing_orders",
    },
    "ui.play.overlays.orders": {"OrderOverlay.over": "draw_over", "OrderOverlay.under": "draw_under"},
    "ui.play.scene": {"BattleScene.commander": "controller"},
    "ui.play.selection": {
        "Selection.give": "give_order", "Selection.move_on": "advance", "Selection.named": "tools_for",
        "Selection.point_at": "hover", "Selection.resting": "default_preview", "Selection.turn": "cycle_setting",
    },
    "ui.play.tools.base": {
        "OrderTool.accepted": "legal_squares", "OrderTool.acting": "with_action", "OrderTool.marks_at": "targets_at",
        "OrderTool.moving": "keep_action", "OrderTool.pick": "value", "OrderTool.seated": "filter_by_seat",
    },
    "ui.spectator.viewer": {"BattleViewer.look_through": "set_viewpoint"},
    "ui.widgets.controls": {"Controls.explain": "cycle_tooltip"},
    "ui.widgets.notifications": {"Notifications.hurry": "dismiss_soon"},
}  # fmt: skip
