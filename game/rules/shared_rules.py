"""The entries that every rule set's table of commands begins with."""

from game.rules import commands as do
from game.rules.combat import effects
from game.rules.gm import between_fights, house_rules, overrides, players_side, terrain_changes
from game.rules.rounds import arrivals, ending
from game.rules.rulebook import rule
from game.rules.visibility import fog_of_war

SHARED_RULES = (
    rule(do.Surrender, None, ending.surrender),
    rule(do.Concede, ending.check_concede, ending.concede),
    rule(do.CallOff, None, ending.call_off),
    rule(overrides.SetRuling, overrides.check_ruling, overrides.set_ruling),
    *(
        entry._replace(needs_turn=False)
        for entry in (
            rule(arrivals.CallIn, arrivals.check_call, arrivals.call_in),
            rule(overrides.AddFigures, overrides.check_add, overrides.add_figures),
            rule(overrides.OverruleGroup, overrides.check_group, overrides.overrule_group),
            rule(overrides.SetDoor, overrides.check_door, overrides.set_door),
            rule(overrides.SetSurprise, overrides.check_surprise, overrides.set_surprise),
            rule(
                between_fights.StopFighting, between_fights.check_stop, between_fights.stop_fighting
            ),
            rule(between_fights.Rest, between_fights.check_rest, between_fights.rest),
            rule(effects.LayEffect, effects.check_lay, effects.lay),
            rule(effects.LiftEffect, effects.check_lift, effects.lift),
            rule(
                house_rules.SetHouseRules,
                house_rules.check_house_rules,
                house_rules.set_house_rules,
            ),
            rule(players_side.SetPlayers, players_side.check_players, players_side.set_players),
            rule(players_side.NameFigure, players_side.check_name, players_side.name_figure),
            rule(players_side.NameOnSight, players_side.check_on_sight, players_side.name_on_sight),
            rule(fog_of_war.SetFog, None, fog_of_war.set_fog),
            rule(fog_of_war.BrushFog, fog_of_war.check_brush, fog_of_war.brush_fog),
            rule(
                terrain_changes.ChangeTerrain,
                terrain_changes.check_change,
                terrain_changes.change_terrain,
            ),
        )
    ),
)
