import type { ReactNode } from 'react';
import STUDY from '../../../studies/first-errors.json';
import { rankJudges } from '../../evaluate/first-error-study';
import { prmName } from '../../models/names';
import { Panel, Scrolling } from '../workbench/panel';
import { Percentage } from '../workbench/percentage';

const ROWS = rankJudges(STUDY);

/** What `npm run study:first-errors` found for the shipped heads. */
export function RecordedJudges(): ReactNode {
  return (
    <Panel title="The shipped judges, recorded">
      <p className="hint">
        How well each finds the first wrong step of ProcessBench’s GSM8K solutions (Zheng et al. 2024), which
        people labelled, with 95% intervals. F1 is the harmonic mean of the next two columns. The arithmetic
        check is on, except in the last F1. A row with fewer solutions ran on a random part of them, and the
        rows are not paired. SmolLM2’s heads ran with the check of version 0.1.0, which finds fewer errors.
      </p>
      <Scrolling label="Recorded first-error results">
        <thead>
          <tr>
            {['Judge', 'F1', 'First error found', 'Clean solution passed', 'F1 without the check'].map(
              (name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ),
            )}
            <th scope="col" className="number">
              Solutions
            </th>
          </tr>
        </thead>
        <tbody>
          {ROWS.map(({ prm, f1, firstErrorFound, cleanPassed, withoutCheck }) => (
            <tr key={prm ?? ''}>
              <th scope="row" title={prm}>
                {prm === undefined ? 'The check alone' : prmName(prm)}
              </th>
              {[f1, firstErrorFound, cleanPassed, withoutCheck].map((estimate, column) => (
                <td key={column}>
                  <Percentage estimate={estimate} />
                </td>
              ))}
              <td className="number">{f1.n}</td>
            </tr>
          ))}
        </tbody>
      </Scrolling>
    </Panel>
  );
}
