import { WalkError } from '../../evidence/causes.ts';
import type { Variables } from '../../manifests/secret.ts';
import { hasModel } from './model/settings.ts';
import type { Planner } from './planner.ts';

export const PLANNER_CHOICES = ['auto', 'trail', 'model', 'scout'] as const;
export type PlannerChoice = (typeof PLANNER_CHOICES)[number];

export interface PlannerSettings {
  choice: PlannerChoice;
  model: string | undefined;
  seed: number | undefined;
  variables: Variables;
}

export const plansWithModel = (choice: PlannerChoice, variables: Variables): boolean =>
  choice === 'model' || (choice === 'auto' && hasModel(variables));

/** The planner for a goal whose trail is missing or has drifted. Each is loaded only when it is needed. */
export async function createPlanner({ choice, model, seed, variables }: PlannerSettings): Promise<Planner | undefined> {
  if (choice === 'trail') return undefined;
  if (!plansWithModel(choice, variables)) {
    const { Scout } = await import('./scout/scout.ts');
    return new Scout(seed);
  }
  if (!hasModel(variables)) throw new WalkError('no_model', 'No model is configured.');
  const { ModelPlanner } = await import('./model/model-planner.ts');
  return new ModelPlanner(variables, model);
}
