/** The part of the project file that records runs of mappings and jobs. */
export const runsSchema = '';
