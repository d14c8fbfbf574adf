export const pages = ['.html', '.htm', '.xhtml']
/** Extensions that promise recipes, so that a failure to read them is a problem and not just another file. */
export const paprika = ['.paprikarecipes', '.paprikarecipe']
export const inArchives = [...paprika, '.zip', '.json', '.jsonld']
