import type { Page, PageQuery } from '../contract/common.ts';
import type { Project } from '../contract/project.ts';
import type { Db } from './database.ts';
import { readPage } from './paging.ts';

export function selectProjects(db: Db, page: PageQuery = {}): Promise<Page<Project>> {
  return readPage(db.selectFrom('projects').selectAll(), page, { name: 'string' });
}

export function selectProject(db: Db, id: string): Promise<Project | undefined> {
  return db.selectFrom('projects').selectAll().where('id', '=', id).executeTakeFirst();
}

export async function isProjectName(db: Db, name: string): Promise<boolean> {
  return (await db.selectFrom('projects').select('id').where('name', '=', name).execute()).length > 0;
}

/** Undefined when the name is taken. */
export function insertProject(db: Db, project: Project): Promise<Project | undefined> {
  return db
    .insertInto('projects')
    .values(project)
    .onConflict((conflict) => conflict.column('name').doNothing())
    .returningAll()
    .executeTakeFirst();
}

/** Fields that are undefined stay as they are. */
export function updateProject(db: Db, id: string, fields: Partial<Project>): Promise<Project | undefined> {
  return db.updateTable('projects').set(fields).where('id', '=', id).returningAll().executeTakeFirst();
}

/** Its repos, runs and findings go with it. */
export async function deleteProjectRow(db: Db, id: string): Promise<void> {
  await db.deleteFrom('projects').where('id', '=', id).execute();
}
