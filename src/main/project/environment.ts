import type { Environment } from '#shared/model/connection.ts';
import type { Project } from './project.ts';

/** As for a publish, work in Dev-Prod mode does not reach production unless it says so. */
export function environmentOf(project: Project, given: Environment | undefined): Environment {
  return given ?? (project.documents.all('workspace').some(({ mode }) => mode === 'dev-prod') ? 'dev' : 'prod');
}
