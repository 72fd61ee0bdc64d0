/** Publishing's part of the project file. */
export const publishSchema = '';
