export const models = {
  noTaggedArticles:
    'There are no tagged articles to learn from. Name a tag, tag some stories, or import a file with a “tags” or “标签” column.',
  tagsNotLearned:
    'This kind of model needs examples, so it does not suggest {{tags}}. The automatic kind learns them from their names.',
  notLearned: 'Your latest decisions are saved, but have not been learned from: {{cause}}',
  termNotAllowed: 'This query cannot use “{{term}}”, because its own effect would change what it matches.',
  ruleNeedsOneEffect: 'A rule either suggests a tag, or mutes, archives or stars.',
  noTrainingArticles: 'Every tagged article is in the validation or test split, so there is none to learn from.',
  tagOnEveryArticle:
    'The tag “{{tag}}” is on every training article, so nothing shows when it does not apply. Add articles without it.',
  noWords: 'The tagged articles hold no words to learn from.',
  unknownKind: 'There is no model kind “{{kind}}”. Choose from: {{known}}.',
  unknownSetting: '{{kind}} has no setting “{{setting}}”. Its settings are: {{known}}.',
  badSetting: 'The setting {{setting}} cannot be “{{value}}”: {{cause}}',
  badWordVectors: '{{file}} is not a GloVe, word2vec or fastText text file with words from this library.',
  diverged: 'Training went out of numerical range. Try a lower learningRate.',
  noModel: 'There is no trained model yet. Train one first.',
  unknownModel: 'There is no model “{{model}}” in this library, and no such file.',
  modelDamaged: 'The model file {{file}} is damaged: {{cause}}. Train again, or use another model.',
  modelNotListed: 'There is no model “{{model}}” in this library. Nothing was deleted.',
  modelInUse: 'The model {{model}} is in use, so nothing was deleted. Use another model first.',
  modelBeingTuned:
    'An unfinished training is fine-tuning {{model}}, so nothing was deleted. Let that training finish, or cancel it in the app.',
  modelTooNew: 'The model file {{file}} was made by a newer Tagwire. Update Tagwire to use it.',
  trainedNotTagged: 'The model was saved, but the library was not tagged: {{cause}}',
  nothingNew: 'Nothing has been tagged or corrected since that model was trained, so there is nothing to fine-tune on.',
  kindFixedByParent: 'A fine-tuned model is of the same kind as its parent, which is {{kind}}.',
  sizesFixedByParent:
    'A fine-tuned network keeps its parent’s widths, graph and encoder. Leave those settings as they are.',
  resumedTraining: 'This training was broken off, and went on from its checkpoint.',
  trainingGivenUp: 'An unfinished training was given up. {{cause}}',
  trainingKeptCrashing:
    'Tagwire stopped unexpectedly {{times}} times while it ran. Try a lower effort or another kind of model.',
  trainingReplaced: 'A newer training takes its place.',
  trainingStateLost: 'What it had saved is damaged, or was cleared by a restore. Train again.',
  // These three, `blended`, `networkDidNotHelp` and `standIn` are stored with models of the first release.
  guestHelped: 'A {{kind}} network helped on validation articles, and has {{share}}% of the say.',
  encoderHelped: 'The encoder helped on validation articles, and has {{share}}% of the say.',
  encoderDidNotHelp: 'The encoder did not help on validation articles, so the model does without it.',
  encoderLacksLanguage: 'The encoder does not know {{share}}% of this text. For Chinese, choose a multilingual one.',
  encoderNotHere:
    'The encoder {{name}} is not on this computer. To download it, choose it in the app or add --set encoder={{name}}',
  unknownEncoder: '“{{name}}” is neither a folder nor a name on the Hugging Face hub, such as owner/model.',
  badEncoder: '{{folder}} does not hold a BERT or RoBERTa encoder that Tagwire can read: {{cause}}',
  notOnHub: 'The hub has no public model {{name}} with a {{file}}.',
  encoderTooLarge: '{{name}} is larger than {{limit}} MB. Choose a smaller encoder.',
  downloadDamaged: '{{file}} of {{name}} did not match its checksum, and was not kept. Try again.',
  noExperiment: 'There is no comparison to go on with. Name the models to compare.',
  noTestArticles: 'The library has no test articles to compare models on. Review more articles first.',
  blended: 'It blends the linear model with a network, which has {{share}}% of the say.',
  networkDidNotHelp: 'A network did not help on these articles, so the model goes by words and tag names alone.',
  tagsLookMissing:
    'About {{share}}% of the tags that belong seem to be missing from the articles. The model allows for that, so some of its false alarms are really finds.',
  standIn: 'This model stood in while a better one was being trained.',
  keptActiveModel:
    'The earlier model stays in use: it scores {{rival}} on validation articles, and the new one {{own}}.',
  keptForItsTags:
    'The earlier model stays in use: the new one cannot suggest {{lost}} of your {{tags}} tags, which have no examples.',
  keptUnproven:
    'The earlier model stays in use: too few articles have been reviewed to show that the new one is as good.',
  modelHoldsWords:
    'A model file holds your tags’ names and thousands of words from this library, though no whole article. Share it only with people who may see those.',
  learnedFromSample: 'This model learned from the sample, which is far easier than real news.',
  weakNegatives: 'No article is known to lack {{tags}}, so untagged articles stood in as counter-examples.',
} as const;
