import { Download } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { deleteBenchmark, SHIPPED, showBenchmark, showLatest } from '../../app/benchmark/open';
import { resumeBenchmark, workLeft } from '../../app/benchmark/run';
import { useBenchmark } from '../../app/benchmark/state';
import { saveAs } from '../../app/download';
import { attempt } from '../../app/interface';
import { rowsOf } from '../../evaluate/benchmark';
import { curvesOf } from '../../evaluate/curves';
import { type Results, withRanking } from '../../evaluate/results';
import { chartsOf } from '../../formats/charts/results-charts';
import { RESULTS_NAME, serialiseResults } from '../../formats/results-file';
import { plural } from '../../run/describe';
import { Button } from '../button';
import { ChartPanel } from '../workbench/chart-panel';
import { useCompared } from './compared';
import { Shelf, Unfinished } from '../workbench/frame';
import { BenchmarkFrame } from './frame';
import { MethodsForm } from './methods-form';
import { ModelGrid } from './model-grid';
import { ProblemTable } from './problem-table';
import { SummaryTable } from './summary-table';

export function MethodsPage(): ReactNode {
  const open = useBenchmark((state) => state.open);
  const listings = useBenchmark((state) => state.listings);
  useEffect(() => void attempt(showLatest), []);
  if (!open) return <BenchmarkFrame form={<MethodsForm />}>{null}</BenchmarkFrame>;

  const { id, results, job } = open;
  const left = job ? workLeft(results, job).length : 0;
  const save = (): void =>
    saveAs(RESULTS_NAME, new Blob([serialiseResults(results)], { type: 'application/json' }));
  return (
    <BenchmarkFrame form={<MethodsForm />}>
      <header className="row spread">
        <Shelf
          noun="results"
          openId={id}
          listings={listings}
          shipped={SHIPPED}
          onShow={showBenchmark}
          onDelete={deleteBenchmark}
        />
        <Button icon={Download} onPress={save}>
          Save results
        </Button>
      </header>
      {job && left > 0 && (
        <Unfinished
          text={`${left} of this job’s ${plural(job.problems.length, 'problem')} ${left === 1 ? 'is' : 'are'} unfinished or failed.`}
          onResume={() => resumeBenchmark(id, results, job)}
        />
      )}
      {!job && results.problems.length < results.size && (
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
  const rows = useMemo(() => rowsOf(results), [results]);
  const { models } = useCompared(rows).entry;
  const charts = useMemo(
    () => chartsOf(rows, curvesOf(results, ranking, models)),
    [results, rows, ranking, models],
  );
  return (
    <>
      <SummaryTable rows={rows} />
      <div className="panels">
        {charts.map((chart) => (
          <ChartPanel key={chart.id} chart={chart} />
        ))}
        <ModelGrid rows={rows} />
      </div>
      <ProblemTable id={id} results={results} rows={rows} />
    </>
  );
}
