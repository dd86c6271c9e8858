import * as z from 'zod';
import { budgetArgument, defineTool, type ToolDefinition } from '../tool-definition';

export const contractsDefinition = defineTool({
  name: 'contracts',
  title: 'API contracts',
  description:
    'Who serves and who calls each HTTP route, RPC, GraphQL field, topic, socket event and env variable, across repos. ' +
    'check finds broken ones.',
  effect: 'reads',
  input: z.object({
    action: z.enum(['list', 'show', 'check']).default('list'),
    id: z.string().max(2000).optional().describe('Id or part of one, e.g. GET /users/{id}'),
    kind: z.enum(['http', 'grpc', 'graphql', 'topic', 'ws', 'env']).optional(),
    repo: z.string().max(500).optional(),
    base: z.string().min(1).max(500).optional().describe('check: only what broke since this git revision'),
    budget: budgetArgument,
  }),
});

export const contractsDefinitions: ToolDefinition[] = [contractsDefinition];
