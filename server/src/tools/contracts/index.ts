import { contractKinds, type Contract, type ContractReport } from '../../contracts/model';
import { idsMeantBy } from '../../contracts/select';
import type { Engine } from '../../engine/engine';
import { groupBy } from '../../protocol/group-by';
import { InputError } from '../../protocol/input-error';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { contractsDefinition } from '../../protocol/tools/contracts';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { implementTool, type Tool } from '../tool';
import { check } from './check';
import { list } from './list';
import { comparedContracts, payloadIndexOf } from './service';
import { maxProblemsShown, nothing, type Input } from './shared';
import { show } from './show';

export const contractsTools: Tool[] = [
  implementTool(contractsDefinition, answer, { needs: (engine) => [payloadIndexOf(engine)] }),
];

async function answer(engine: Engine, input: Input, signal?: AbortSignal): Promise<ToolAnswer> {
  const names = engine.repositories.map(({ name }) => name);
  if (input.repo !== undefined && !names.includes(input.repo))
    throw new InputError(`There is no repository ${JSON.stringify(input.repo)}; there are: ${names.join(', ')}.`);
  if (input.action === 'show' && !input.id?.trim())
    throw new InputError('show needs an id, such as "GET /api/users/{id}".');
  if (input.base !== undefined && input.action !== 'check') throw new InputError('base goes with the action check.');
  const report = comparedContracts(engine);
  const writer = new AnswerWriter(input.budget);
  const { problems } = report;
  for (const problem of problems.slice(0, maxProblemsShown)) writer.footer(problem);
  if (problems.length > maxProblemsShown)
    writer.footer(
      `… and ${plural(problems.length - maxProblemsShown, 'more problem')}; the structured result has all.`,
    );
  const result = await (input.action === 'check' ? check : describe)(engine, report, input, writer, signal);
  return { ...result, data: { ...result.data, problems } };
}

function describe(engine: Engine, report: ContractReport, input: Input, writer: AnswerWriter): ToolAnswer {
  const groups = chosenGroups(report, input);
  if (groups.length === 0) return nothing(engine, report, input, writer);
  return input.action === 'show' ? show(engine, report, groups, writer) : list(report, groups, writer);
}

/** The contracts by id: APIs before variables, and those that only tests have last. */
function chosenGroups({ contracts }: ContractReport, { id, kind, repo }: Input): [string, Contract[]][] {
  const all = [
    ...groupBy(
      contracts.filter((one) => !kind || one.kind === kind),
      (one) => one.id,
    ),
  ];
  const groups = all.filter(([, sides]) => !repo || sides.some(({ site }) => site.repo === repo));
  const meant = id?.trim()
    ? new Set(
        idsMeantBy(
          id,
          groups.map(([one]) => one),
        ),
      )
    : undefined;
  const rank = (sides: Contract[]): number =>
    contractKinds.indexOf(sides[0].kind) + (sides.every(({ origin }) => origin === 'test') ? contractKinds.length : 0);
  return groups.filter(([one]) => !meant || meant.has(one)).sort(([, a], [, b]) => rank(a) - rank(b));
}
