import type { ReactNode } from 'react';
import { useBusy } from '../../app/activity';
import { useInterface } from '../../app/interface';
import { prmName } from '../../app/models/names';
import { code } from '../../tasks/code';
import { DeviceField } from '../models/device-field';
import { GeneratorField } from '../models/generator-field';
import { PrmField } from '../models/prm-field';
import { StoredModels } from '../models/stored-models';
import { useChosenSetup } from '../models/use-setup';
import { PageLink } from '../page-link';

export function Models(): ReactNode {
  const setup = useChosenSetup();
  const codeSetup = useChosenSetup(code.id);
  const task = useInterface(({ form }) => form.task);
  return (
    <>
      <fieldset className="fields" disabled={useBusy()}>
        <GeneratorField setup={setup} />
        <PrmField setup={setup} />
        {task === code.id && (
          <p className="hint">That PRM is for maths. Python is scored by the {prmName(codeSetup.prm)}.</p>
        )}
        <DeviceField />
      </fieldset>
      <StoredModels />
      <p className="hint dialog-foot">
        The <PageLink page="self-test">self-test</PageLink> checks each engine on this computer, and measures
        its speed.
      </p>
    </>
  );
}
