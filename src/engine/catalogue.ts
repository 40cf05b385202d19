export interface CatalogueModel {
  id: string;
  name: string;
  repository: string;
  revision: string;
  downloadBytes: number;
  /** What a PRM alone needs: the embedding, and the layers up to the head's. */
  prmBytes: number;
  headLayer: number;
  /** The folder under models/ that holds this backbone's PRM for maths. */
  head: string;
  /** Those that it has replaced. They stay, because all of a stored run's scores must come from one head. */
  formerHeads: readonly string[];
  codeHead: string;
  /** The same for its outcome reward model, which reads the same layer. */
  orm: string;
  note: string;
}

type HeadRole = 'head' | 'orm';

export const CATALOGUE: readonly CatalogueModel[] = [
  {
    id: 'smollm2-1.7b',
    name: 'SmolLM2 1.7B',
    repository: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
    revision: '31b70e2e869a7173562077fd711b654946d38674',
    downloadBytes: 3_422_777_952,
    prmBytes: 2_348_941_312,
    headLayer: 16,
    head: 'smollm2-1.7b-maths-2',
    formerHeads: ['smollm2-1.7b-maths'],
    codeHead: 'smollm2-1.7b-code',
    orm: 'smollm2-1.7b-maths-orm',
    note: 'It needs about 4 GB of memory.',
  },
  {
    id: 'smollm2-135m',
    name: 'SmolLM2 135M',
    repository: 'HuggingFaceTB/SmolLM2-135M-Instruct',
    revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
    downloadBytes: 269_060_552,
    prmBytes: 198_226_944,
    headLayer: 20,
    head: 'smollm2-135m-maths',
    formerHeads: [],
    codeHead: 'smollm2-135m-code',
    orm: 'smollm2-135m-maths-orm',
    note: 'It is quick, and poor at maths.',
  },
];

export const DEFAULT_MODEL: CatalogueModel = CATALOGUE[0];

/** Finds a model by its catalogue id or its Hub id. */
export function findModel(id: string): CatalogueModel | undefined {
  const wanted = id.toLowerCase();
  return CATALOGUE.find((model) => model.id === wanted || model.repository.toLowerCase() === wanted);
}

export function modelWithHead(head: string): CatalogueModel | undefined {
  return CATALOGUE.find((model) => [model.head, model.codeHead, ...model.formerHeads].includes(head));
}

export function defaultHead(model: CatalogueModel, task: string): string {
  return task === 'code' ? model.codeHead : model.head;
}

/** Code has none. */
export function defaultOrm(model: CatalogueModel | undefined, task: string): string | undefined {
  return task === 'code' ? undefined : model?.orm;
}

export function isCodeHead(head: string): boolean {
  return CATALOGUE.some(({ codeHead }) => codeHead === head);
}

/** A user's head is known by the shipped one that it stands in for, and a mark of its own. */
export function ownHeadId(model: CatalogueModel, role: HeadRole, mark: string): string {
  return `${model[role]}+${mark}`;
}

export function readOwnHeadId(
  id: string,
): { model: CatalogueModel; role: HeadRole; mark: string } | undefined {
  const [, shipped, mark] = /^(.+)\+(\w+)$/.exec(id) ?? [];
  const model = CATALOGUE.find(({ head, formerHeads, orm }) => [head, ...formerHeads, orm].includes(shipped));
  return model && { model, role: shipped === model.orm ? 'orm' : 'head', mark };
}
