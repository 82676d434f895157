import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Goal } from '../../manifests/goals.ts';
import { isAllowedLink } from '../../manifests/hosts.ts';
import { variablesIn } from '../../manifests/template.ts';
import { withoutStates } from '../../oracles/evaluate.ts';
import type { GoalPrompt } from '../planners/planner.ts';
import type { WalkSetting } from './setting.ts';

/** What a planner is told of its goal, redacted. */
export function briefFor(
  goal: Goal,
  { states, environment }: WalkSetting,
  { data, privacy, inbox, capabilities }: WalkContext,
  handover: GoalPrompt['handover'],
): GoalPrompt {
  return {
    intent: privacy.redactor.text(goal.intent ?? goal.name),
    grants: goal.grants,
    data: data.describe(),
    background: [...data.variables.keys()].filter(
      (name) => !(name in goal.data) || variablesIn(goal.start).includes(name),
    ),
    through: privacy.redactor.record(goal.through.map((state) => withoutStates({ state }, states))),
    expect: privacy.redactor.record(goal.expect.flatMap((oracle) => withoutStates(oracle, states))),
    hasInbox: inbox !== undefined,
    missingActions: capabilities.missingActions,
    allows: (url) => isAllowedLink(url, environment),
    handover: privacy.redactor.record(handover),
  };
}
