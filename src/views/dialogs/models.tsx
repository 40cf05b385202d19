import type { ReactNode } from 'react';
import { useBusy } from '../../app/activity';
import { DeviceField } from '../models/device-field';
import { GeneratorField } from '../models/generator-field';
import { PrmField } from '../models/prm-field';
import { StoredModels } from '../models/stored-models';
import { useChosenSetup } from '../models/use-setup';
import { PageLink } from '../page-link';

export function Models(): ReactNode {
  const setup = useChosenSetup();
  return (
    <>
      <fieldset className="fields" disabled={useBusy()}>
        <GeneratorField setup={setup} />
        <PrmField setup={setup} />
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
