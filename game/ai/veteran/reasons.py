"""Why it acts, in one line. Every clause is read off the plans and the scores that decided."""

from game.ai.computer_view import Advice, ComputerView, action_giving
from game.ai.rehearsal import free_attacks_on
from game.ai.veteran.casting import affected
from game.ai.veteran.position_scores import Option, PositionScores
from game.battle.model.commands import Command
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, PowerPlan
from game.battle.protocols.actions import Action, Role
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET
from game.rules.commands import Charge, CoverArea, Move, Strike, UseDoor
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import place_name, words_of

_LIKELY_TO_FALL = 0.25
_MUCH_SAFER = 0.6


def reason_for(scores: PositionScores, option: Option) -> str:
    kinds = {type(command): command for command in option.commands}
    if isinstance(option.plan, AttackPlan):
        deed = _attack(scores, option, option.plan)
    elif isinstance(option.plan, PowerPlan):
        deed = _power(scores, option.plan)
    elif UseDoor in kinds:
        deed = f"opens the door that bars its way to {_destination(scores, option.place)}"
    elif guard := _offered(scores, option, "parry", "guard", "ready"):
        stance = _move(scores, option.place) if option.place else "holds its ground"
        is_ready = guard.name == "reach"
        deed = f"{stance}, and {'readies a blow for whoever comes' if is_ready else guard.name}"
    elif manoeuvre := _offered(scores, option, "manoeuvre"):
        deed = manoeuvre.name
    elif CoverArea in kinds:
        deed = ""
    else:
        deed = _move(scores, option.place) if option.place else _wait(scores)
    if isinstance(cover := kinds.get(CoverArea), CoverArea):
        covers = f"covers {words_of(scores.view).area(cover.centre)}"
        deed = f"{covers}, and {deed}" if deed else f"{covers}, for a shot at whoever comes"
    return deed and f"{scores.me.name} {deed}."


def _offered(scores: PositionScores, option: Option, *roles: Role) -> Action | None:
    rules, view = scores.rules, scores.view
    commands = (command for command in option.commands if rules.role_of(command) in roles)
    return next((action_giving(rules, view, command) for command in commands), None)


def with_its_risk(ai_view: ComputerView, advice: Advice) -> Advice:
    """The reason owns up to every free attack that the commands give."""
    if not ai_view.explains:
        return advice
    if not (count := len(free_attacks_on(ai_view.rules, ai_view.view, advice.commands))):
        return advice
    risk = "a free attack" if count == 1 else f"{count} free attacks"
    # A withdrawal is what gives none.
    reason = advice.reason.replace(" withdraws out of", " breaks out of")
    reason = reason.replace(" withdraws, being", " runs, being").removesuffix(".")
    return advice._replace(reason=f"{reason}, at the risk of {risk}.")


def after_doing(command: Command, deed: str, advice: Advice, me: Figure) -> Advice:
    then = advice.reason.removeprefix(me.name)
    reason = f"{me.name} {deed}, and{then}" if advice.commands and then else f"{me.name} {deed}."
    return advice._replace(commands=(command, *advice.commands), reason=reason)


def _attack(scores: PositionScores, option: Option, plan: AttackPlan) -> str:
    values, first = scores.values, option.commands[0]
    target = values.view.figures[plan.target]
    verb = "shoots" if plan.attack.is_ranged else "attacks"
    if plan.attack.thrown:
        verb = f"throws its {plan.attack.name} at"
    if isinstance(first, Charge):
        verb = "charges"
    elif isinstance(first, Move):
        verb = f"{_approach(scores, option.place, plan)} and {verb}"
    fells = plan.chance_to_drop(values.toughness[target.id])
    odds = f"{plan.chance('hit'):.0%} to hit"
    if fells >= _LIKELY_TO_FALL:
        odds += f", {fells:.0%} to drop it"
    if stray := plan.chance("stray"):
        odds += f", {stray:.0%} to hit a friend"
    deed = f"{verb} {target.name}{_why_this_one(scores, target, plan)} ({odds})"
    if option.place and isinstance(first, Strike):
        deed += f", then {_move(scores, option.place)}"
    return deed


def _approach(scores: PositionScores, place: int, plan: AttackPlan) -> str:
    if _leaves_a_melee(scores, place):
        return "steps back" if plan.attack.is_ranged else "breaks off"
    if plan.attack.is_ranged:
        return "takes cover" if _is_sheltered(scores, place) else "moves for a better shot"
    return "steps round" if scores.survey.gap[:, 0].min() <= CELL_FEET else "closes"


def _why_this_one(scores: PositionScores, target: Figure, plan: AttackPlan) -> str:
    rules = {modifier.rule for modifier in plan.modifiers}
    objective = scores.view.objective
    if objective and objective.kind == "slay-the-leader" and target.leader:
        return ", the leader"
    if "flanking" in rules:
        return " from the flank"
    if "ganging up" in rules:
        return ", ganging up"
    if len(scores.enemies) > 1 and target.hp * 2 <= target.stats.hp:
        return ", who is badly hurt"
    if len(scores.enemies) > 1 and target.hp < target.stats.hp:
        return ", who is hurt already"
    return ""


def _power(scores: PositionScores, plan: PowerPlan) -> str:
    me, caught, name = scores.me, affected(scores, plan), plan.power.name
    if not caught:
        return f"uses {name}, which does nothing to anyone there"
    if len(caught) == 1:
        [one] = caught
        whom = "itself" if one.id == me.id else one.name
        hurt = f", at {one.hp} of {one.stats.hp} hit points" if plan.power.healing else ""
        saves = (save.chance for save in plan.saves if save.figure == one.id)
        fails = "".join(f" ({1 - chance:.0%} to fail the save)" for chance in saves)
        return f"uses {name} on {whom}{hurt}{fails}"
    friends = sum(figure.side == me.side for figure in caught)
    if not plan.power.is_harmful:
        others = f" and {len(caught) - friends} of the enemy" * (len(caught) > friends)
        return f"uses {name} where it helps {friends} of its side{others}"
    cost = f"{friends} of its own" if friends else "none of its own"
    return f"uses {name} where it catches {len(caught) - friends} of the enemy and {cost}"


def _leaves_a_melee(scores: PositionScores, place: int) -> bool:
    gap = scores.survey.gap
    return bool(((gap[:, 0] <= CELL_FEET) & (gap[:, place] > CELL_FEET)).any())


def _is_sheltered(scores: PositionScores, place: int) -> bool:
    """From the shooters, by more than their picking another target."""
    shots, survey = scores.danger.shots, scores.survey
    cover = survey.cover_from_shooters
    return bool(shots[place] < shots[0] * _MUCH_SAFER and (cover[:, place] > cover[:, 0]).any())


def _destination(scores: PositionScores, place: int) -> str:
    if scores.objective.cells or not scores.enemies:
        return scores.objective.words
    return scores.enemies[int(scores.survey.approach[:, place].argmin())].name


def _move(scores: PositionScores, place: int) -> str:
    survey, melee, objective = scores.survey, scores.danger.melee, scores.objective
    if objective.cells and (walk := survey.way_to(objective.cells))[place] < walk[0]:
        return (
            f"makes for {objective.words}"
            if walk[place]
            else f"takes its stand on {objective.words}"
        )
    there = place_name(scores.view, survey.places[place])
    if not scores.enemies:
        return f"moves to {there}"
    if not space_of(scores.view).has_cells:
        if survey.approach[:, place].min() < survey.approach[:, 0].min():
            return f"moves to {there}, to get at {_destination(scores, place)}"
        return f"falls back to {there}" if melee[place] < melee[0] else f"moves to {there}"
    before, after = survey.approach[:, 0].min(), survey.approach[:, place].min()
    nearest = scores.enemies[int(survey.approach[:, place].argmin())].name
    if _leaves_a_melee(scores, place) and after > CELL_FEET:
        hurt = scores.me.hp * 2 <= scores.me.stats.hp
        return "withdraws, being badly hurt" if hurt else "withdraws out of the melee"
    if (past := scores.past_the_gate) is not None and past.any() and not past[place]:
        return "falls back out of the narrow way" if past[0] else "takes post by the narrow way"
    if _is_sheltered(scores, place):
        return "advances under cover" if after < before else "takes cover from the shooters"
    if after < before and before > 2 * CELL_FEET and survey.gap[:, 0].min() > CELL_FEET:
        if after <= scores.me.stats.reach:
            return f"closes with {nearest}"
        odds = scores.danger.odds_of_a_blow
        wary = odds[place] <= scores.style.contact_fear and odds.max() == 1
        return f"advances on {nearest}{', but stays out of reach' * bool(wary)}"
    if melee[place] < melee[0] * _MUCH_SAFER:
        return "moves to where fewer can get at it"
    if scores.values.shoots(scores.me) and survey.cover_for_enemies[:, place].min() < min(
        Cover.FULL, survey.cover_for_enemies[:, 0].min()
    ):
        return "moves for a clear shot"
    return f"keeps its distance from {nearest}" if after > before else "shifts its ground"


def _wait(scores: PositionScores) -> str:
    objective = scores.objective
    if scores.view.current()[1].has_acted:
        return ""
    if objective.cells and not scores.survey.way_to(objective.cells)[0]:
        return f"holds {objective.words}"
    if not scores.enemies:
        return "knows of no enemy, and keeps watch"
    count = len(scores.survey.places)
    if any(each.first[:, 0].any() for each in scores.prospects):
        return "holds its fire" if scores.values.shoots(scores.me) else "makes no attack"
    if scores.past_the_gate is not None and scores.past_the_gate.any():
        return "waits on its own side of the narrow way, for the enemy to come through in file"
    if scores.values.shoots(scores.me):
        return "has no shot, and stays behind its own line"
    if (scores.survey.gap[:, count:] <= CELL_FEET).any():
        return "waits for a gap in the line"
    return "holds its ground, and lets the enemy come"
