import { type ReactNode, useEffect, useMemo } from 'react';
import { rowsOf } from '../../evaluate/benchmark';
import { curvesOf } from '../../evaluate/curves';
import { type Results, withRanking } from '../../evaluate/results';
import { settingCharts } from '../../formats/charts/results-charts';
import { RESULTS_NAME, serialiseResults } from '../../formats/results-file';
import { attempt } from '../shell/interface';
import { BenchmarkFrame } from '../workbench/benchmark-frame';
import { ChartPanel } from '../workbench/chart-panel';
import { Unfinished } from '../workbench/frame';
import { ResultsHeader } from '../workbench/results-header';
import { BreakdownTable } from './breakdown-table';
import { useCompared } from './compared';
import { CostChartPanel } from './cost-chart-panel';
import { EqualTokens } from './equal-tokens';
import { MethodsForm } from './methods-form';
import { ModelGrid } from './model-grid';
import { deleteBenchmark, SHIPPED, showBenchmark, showLatestBenchmark } from './open';
import { ProblemTable } from './problem-table';
import { resumeBenchmark, unfinishedJobs } from './run';
import { SeedTable } from './seed-table';
import { useBenchmark } from './state';
import { SummaryTable } from './summary-table';
import { WhyPanel } from './why-panel';
import './benchmark.css';

export function MethodsPage(): ReactNode {
  const open = useBenchmark((state) => state.open);
  const listings = useBenchmark((state) => state.listings);
  useEffect(() => void attempt(showLatestBenchmark), []);
  if (!open) return <BenchmarkFrame form={<MethodsForm />}>{null}</BenchmarkFrame>;

  const { id, results, jobs } = open;
  const caveat = SHIPPED.find((shipped) => shipped.id === id)?.caveat;
  return (
    <BenchmarkFrame form={<MethodsForm />}>
      <ResultsHeader
        openId={id}
        listings={listings}
        shipped={SHIPPED}
        onShow={showBenchmark}
        onDelete={deleteBenchmark}
        fileName={RESULTS_NAME}
        serialise={() => serialiseResults(results)}
      />
      {caveat && <p className="bench-status">{caveat}</p>}
      {unfinishedJobs(results, jobs).map(({ job, text }, index) => (
        <Unfinished key={index} text={text} onResume={() => resumeBenchmark(id, results, job)} />
      ))}
      {jobs.length === 0 && results.problems.length < results.size && (
        <p className="bench-status">
          These results have {results.problems.length} of the job’s {results.size} problems.
        </p>
      )}
      {results.entries.length > 0 ? (
        <Findings id={id} stored={results} />
      ) : (
        <p className="empty">Results appear as problems finish.</p>
      )}
    </BenchmarkFrame>
  );
}

function Findings({ id, stored }: { id: string; stored: Results }): ReactNode {
  const ranking = useBenchmark((state) => state.ranking);
  const results = useMemo(() => withRanking(stored, ranking), [stored, ranking]);
  const baseline = useBenchmark((state) => state.baseline);
  const rows = useMemo(() => {
    const plain = rowsOf(results);
    return plain.some((row) => row.id === baseline) ? rowsOf(results, baseline) : plain;
  }, [results, baseline]);
  const { models } = useCompared(rows).entry;
  const curves = useMemo(() => curvesOf(results, ranking, models), [results, ranking, models]);
  const charts = useMemo(() => settingCharts(rows, curves), [rows, curves]);
  return (
    <>
      <SummaryTable rows={rows} />
      <SeedTable rows={rows} />
      <WhyPanel id={id} results={results} rows={rows} />
      <EqualTokens rows={rows} pool={curves?.pool} />
      <div className="panels">
        <CostChartPanel rows={rows} curves={curves} />
        {charts.map((chart) => (
          <ChartPanel key={chart.id} chart={chart} />
        ))}
        <ModelGrid rows={rows} />
      </div>
      <BreakdownTable results={results} rows={rows} />
      <ProblemTable id={id} results={results} rows={rows} />
    </>
  );
}
