// Answers for people, made from the tools' structured results.
import type { Engine } from '../../../engine/engine';
import type { Report, ReportQuestion, ReportQuestions } from '../../../protocol/report';
import { callersReport, chainReport } from './calls';
import { contractCheckReport, contractListReport, contractReport } from './contracts';
import { contextReport, rememberReport, ruleCheckReport, rulesReport } from './guidance';
import { impactReport } from './impact';
import { Reporter } from './reporter';
import { textReport, unusedReport } from './searches';
import { packsReport, statusReport } from './status';

const makers: {
  [Kind in keyof ReportQuestions]: (reporter: Reporter, question: ReportQuestions[Kind]) => Promise<Report>;
} = {
  callers: callersReport,
  chain: chainReport,
  impact: impactReport,
  contractCheck: contractCheckReport,
  contractList: contractListReport,
  contract: contractReport,
  ruleCheck: ruleCheckReport,
  rules: rulesReport,
  unused: unusedReport,
  text: textReport,
  status: statusReport,
  packs: packsReport,
  context: contextReport,
  remember: rememberReport,
};

export async function reportOn(engine: Engine, question: ReportQuestion, signal?: AbortSignal) {
  const reporter = new Reporter(engine, signal);
  const report = await reporter.finish(await makers[question.kind](reporter, question as never));
  return { report, agentText: reporter.agentText };
}
