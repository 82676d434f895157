import * as z from 'zod';
import { handoffSchema } from '../evidence/handoff.ts';
import { contractSchema, goalFileSchema } from '../manifests/contract.ts';
import { environmentSchema } from '../manifests/environment.ts';
import { iosEnvironmentSchema } from '../manifests/ios-environment.ts';
import { trailSchema } from '../manifests/trail.ts';

/** The JSON Schema of each file, by the file's name. */
export function jsonSchemas(): Record<string, object> {
  const schemas = {
    environment: environmentSchema,
    'environment-ios': iosEnvironmentSchema,
    'state-contract': contractSchema,
    goals: goalFileSchema,
    trail: trailSchema,
    handoff: handoffSchema,
  };
  return Object.fromEntries(
    Object.entries(schemas).map(([name, schema]) => [
      name,
      z.toJSONSchema(schema, { io: 'input', target: 'draft-7', reused: 'ref', unrepresentable: 'any' }),
    ]),
  );
}
