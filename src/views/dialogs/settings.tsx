import { type ReactNode, useState } from 'react';
import { changeSide, DEFAULT_SIDES, usePreferences } from '../../app/preferences';
import { searchSettingsSchema, type SearchSettings } from '../../run/run';
import { METHODS } from '../../search/methods';
import { Button } from '../button';
import { SETTING_NAMES } from '../setting-names';

type NumberKey = Exclude<keyof SearchSettings, 'method' | 'arithmeticCheck'>;

const SIDES = ['Left', 'Right'];
const NUMBERS: { key: NumberKey; meaning: string; min: number; step?: number; onlySearch?: boolean }[] = [
  { key: 'seed', meaning: 'The same seed gives the same run.', min: 0 },
  { key: 'temperature', meaning: 'Higher makes tries differ more.', min: 0, step: 0.1 },
  { key: 'bandwidth', meaning: 'Tries at a step before going back.', min: 1, onlySearch: true },
  { key: 'budget', meaning: 'Tries in all, with the PRM guiding.', min: 1, onlySearch: true },
  { key: 'maxSteps', meaning: 'The longest a solution may be.', min: 1 },
];

export function Settings(): ReactNode {
  const sides = usePreferences((state) => state.sides);
  const row = (
    name: string,
    meaning: string,
    field: (side: number, label: string) => ReactNode,
  ): ReactNode => (
    <tr key={name}>
      <th scope="row">
        {name} <span className="hint">{meaning}</span>
      </th>
      {SIDES.map((side, index) => (
        <td key={side}>{field(index, `${name}, ${side.toLowerCase()}`)}</td>
      ))}
    </tr>
  );
  return (
    <>
      <table className="settings">
        <thead>
          <tr>
            <th scope="col">For the next run</th>
            {SIDES.map((side) => (
              <th key={side} scope="col">
                {side}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row('Method', 'How the next step is chosen.', (side, label) => (
            <select
              aria-label={label}
              value={sides[side].method}
              onChange={({ target }) => changeSide(side, { method: target.value })}
            >
              {METHODS.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          ))}
          {NUMBERS.map(({ key, meaning, onlySearch, ...range }) =>
            row(SETTING_NAMES[key], meaning, (side, label) => (
              <NumberField
                name={key}
                side={side}
                label={label}
                disabled={onlySearch && sides[side].method === 'cot'}
                {...range}
              />
            )),
          )}
          {row(SETTING_NAMES.arithmeticCheck, 'A false equation rejects its step.', (side, label) => (
            <input
              type="checkbox"
              aria-label={label}
              checked={sides[side].arithmeticCheck}
              onChange={({ target }) => changeSide(side, { arithmeticCheck: target.checked })}
            />
          ))}
        </tbody>
      </table>
      <div className="row">
        <Button onPress={() => usePreferences.setState({ sides: DEFAULT_SIDES })}>Reset to defaults</Button>
      </div>
    </>
  );
}

/** What is typed is kept while it is not yet a valid value, and goes back to the last valid one on leaving. */
function NumberField(props: {
  name: NumberKey;
  side: number;
  label: string;
  disabled?: boolean;
  min: number;
  step?: number;
}): ReactNode {
  const { name, side, label, ...rest } = props;
  const value = usePreferences(({ sides }) => sides[side][name]);
  const [invalid, setInvalid] = useState<string>();
  return (
    <input
      type="number"
      aria-label={label}
      aria-invalid={invalid !== undefined}
      value={invalid ?? value}
      onBlur={() => setInvalid(undefined)}
      onChange={({ target }) => {
        const { success, data } = searchSettingsSchema.shape[name].safeParse(target.valueAsNumber);
        setInvalid(success ? undefined : target.value);
        if (success) changeSide(side, { [name]: data });
      }}
      {...rest}
    />
  );
}
