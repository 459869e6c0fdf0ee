/** Everything that the service says to a user. The window translates by code; the command line prints these. */
export const MESSAGES = {
  unexpected: 'Something went wrong: {{cause}}',
  badArguments: 'Invalid arguments: {{cause}}',
  cancelled: 'Cancelled.',
  interrupted: 'Broken off. It goes on when Tagwire next opens.',
  busy: 'Another job of this kind is still running. Wait for it, or cancel it.',
  serviceStopped: 'Tagwire’s background service stopped. Your library is safe. Try again.',

  libraryUnreadable: 'The library in {{folder}} cannot be opened: {{cause}}',
  libraryTooNew: 'The library in {{folder}} was made by a newer Tagwire. Update Tagwire to open it.',
  libraryDamaged: 'The library in {{folder}} is damaged ({{cause}}), and is left as it is. {{advice}}',
  restoreBackup: 'Its last backup, of {{when}}, can be restored.',
  noBackup: 'The library has no backup.',
  unknownBackup: 'There is no backup “{{name}}”.',
  backupDamaged: 'The backup {{name}} cannot be restored ({{cause}}). Nothing was changed. Try an earlier one.',
  libraryInUse: 'Another Tagwire has this library open. Close it, and try again.',
  libraryMissing: 'The folder {{folder}} is not there. Connect its drive, or open another library.',
  libraryReadOnly: 'The library in {{folder}} cannot be written ({{cause}}). Check the folder’s permissions.',
  diskFull:
    'The disk that holds {{folder}} is full or failing ({{cause}}). What was saved before is safe. Make room, and try again.',
  notALibrary: '{{folder}} is not a Tagwire library. Choose the folder that holds library.sqlite.',
  folderNotEmpty: '{{folder}} already holds files. Choose a new name for the library.',
  serviceRestarted: 'Tagwire’s background service stopped, and has been restarted. Everything that was saved is safe.',
  engineRestarted: 'The engine stopped, and has been restarted.',
  fileNotChosen: 'The window may use only files that you chose in a dialog.',
  unknownArticle: 'That article is no longer in the library.',
  unknownTimeZone: '“{{zone}}” is not a time zone. Use a name such as Asia/Shanghai or UTC.',

  fileUnreadable: '{{file}} cannot be read: {{cause}}',
  fileUnwritable: '{{file}} cannot be written: {{cause}}',
  fileUnsupported: '{{file}} is not a supported kind of file. Use {{extensions}}, gzipped or not.',
  formatUnsupported: '{{file}} must end in one of {{extensions}}.',
  fileNotText: '{{file}} is not a text file.',
  fileTooLarge: '{{file}} holds more than {{limit}} MB. Split it into smaller files.',
  fileHasNoArticles: '{{file}} holds no articles.',
  fileHasOnlyBadRows: 'No row of {{file}} can be read. The first fault is at {{where}}: {{cause}}',
  fileNotOffice:
    '{{file}} is not an XLSX or DOCX file, or it has a password. Save it again from Excel or Word, with none.',
  pdfHasNoText: '{{file}} holds only pictures of text. Run it through text recognition first.',
  lineTooLong: '{{file}} has a line of more than {{limit}} characters.',
  nestedTooDeep: 'its markup is nested more than {{limit}} deep',
  unknownEncoding: '“{{encoding}}” is not an encoding that Tagwire knows. Use a name such as utf-8, gbk or big5.',
  folderHasNoFiles: '{{folder}} holds no file of a supported kind.',
  folderTooLarge: '{{folder}} holds more than {{limit}} files.',
  notSupported: 'not a supported kind of file',
  readerStopped: 'Reading broke off: {{cause}}',
  rowIsNote: 'no title or body',
  rowsSkipped: '{{count}} skipped, the first at {{where}}: {{cause}}',
  noCompanies: '{{file}} lists no companies.',
  tooManyRows: 'Excel takes at most {{limit}} rows. Narrow the search, or export as CSV.',
  briefingTooLong:
    'A briefing can hold {{limit}} stories. Narrow the search or the period, or export the data instead.',
  pdfFailed: 'The PDF could not be made: {{cause}}',
  unknownReport: 'There is no saved report “{{name}}”.',
  noTextColumn: '{{file}} has no title or body column. Name one “title”, “body”, “标题” or “正文”.',
  unclosedQuote: '{{file}} has a quotation mark that opens after line {{line}} and is never closed.',
  ambiguousDates: '{{where}}: the date “{{value}}” could be day first or month first.',
  rowNotJson: 'not a JSON object',
  rowTooManyCells: 'more cells than the header has; a separator in the text may need quotation marks',
  rowRanOn: 'a quotation mark opens here and is not closed, so the rows after it ran into this one',
  rowTooLong: 'longer than {{limit}} characters',
  rowBadDate: '“{{value}}” is not a date',
  rowBadField: 'the {{field}} field holds something that cannot be read',
  rowHasNoText: 'no title or body',
  rowBadTag: 'a tag is longer than {{limit}} characters',
  badRowInPrediction: '{{where}}: {{cause}}',
  importIncomplete: 'The import broke off while saving tags ({{cause}}). Nothing is lost: run it again to complete it.',
  importPartlyKept:
    'The import broke off ({{cause}}). Some of its articles are in the library, without their tags: run it again to complete it.',
  importNotTagged: 'The articles were imported, but not tagged: {{cause}}',

  badAddress:
    'That is not a web address. It should begin with http:// or https://, and a password in it must be URL-encoded.',
  unknownFeed: 'There is no feed “{{feed}}”.',
  notAFeed: '{{place}} is not an RSS, Atom or JSON feed.',
  noFeedFound: '{{place}} is not a feed, and links to none.',
  notOpml: '{{file}} is not an OPML file.',
  hostUnreachable: 'The server cannot be found. Check the address and the connection.',
  connectionFailed: 'The connection failed: {{cause}}',
  timedOut: 'The server did not answer within {{seconds}} seconds.',
  tooManyRedirects: 'The server redirects in a circle.',
  loginRefused: 'The server wants a user name and password, or refused the ones given.',
  serverBusy: 'The server is busy or down (HTTP {{status}}).',
  httpError: 'The server answered with HTTP {{status}}.',
  responseTooLarge: 'The server sent more than {{limit}} MB.',
  wrongContentType: 'The server sent {{type}}, which is not what the link should lead to.',
  addressRefused: 'A link led to {{host}}, which is not on the public web, and was not followed.',

  unknownTag: 'There is no tag “{{tag}}”.',
  tagExists: 'There is already a tag “{{tag}}”. Merge the two instead.',
  unknownCompany: '“{{name}}” is not on the watchlist.',
  cannotUndo: 'That cannot be undone, because its articles or tags have changed since.',

  noTaggedArticles:
    'There are no tagged articles to learn from. Tag some stories, or import a file with a “tags” or “标签” column.',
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
  modelTooNew: 'The model file {{file}} was made by a newer Tagwire. Update Tagwire to use it.',
  trainedNotTagged: 'The model was saved, but the library was not tagged: {{cause}}',
  nothingNew: 'Nothing has been tagged or corrected since that model was trained, so there is nothing to fine-tune on.',
  kindFixedByParent: 'A fine-tuned model is of the same kind as its parent, which is {{kind}}.',
  sizesFixedByParent:
    'A fine-tuned network keeps its parent’s widths, graph and encoder. Leave those settings as they are.',
  resumedTraining: 'This training was broken off, and went on from its checkpoint.',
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
  modelHoldsWords:
    'A model file holds your tags’ names and thousands of words from this library, though no whole article. Share it only with people who may see those.',
  learnedFromSample: 'This model learned from the sample, which is far easier than real news.',
  weakNegatives: 'No article is known to lack {{tags}}, so untagged articles stood in as counter-examples.',

  backendUnavailable: 'The {{backend}} backend cannot be used: {{cause}}',
  engineCrashed: 'The engine stopped unexpectedly: {{cause}}',
  outOfMemory: 'The computer ran out of memory. Close other programs, or lower maxTokens.',
  resumedWithSmallerBatch: 'Memory ran out, so training went on from its checkpoint with batches of {{batchSize}}.',
  resumedOnBackend: 'The {{from}} backend failed, so training went on from its checkpoint on {{to}}.',

  cudaNeedsLinux: 'It exists only for Linux. On this system, the GPU is reached through WebGPU.',
  cudaNoDriver: 'No NVIDIA driver was found. It needs an NVIDIA card with its driver, CUDA 11.2 and cuDNN 8.1.',
  cudaNoLibraries: 'TensorFlow found no usable GPU. Install CUDA 11.2, cuDNN 8.1 and the official libtensorflow.',
  nativeMissing: 'Native TensorFlow does not load ({{cause}}). Run: tagwire setup',
  webgpuMissing: 'The WebGPU library does not load ({{cause}}). Install Tagwire again.',
  webgpuNoAdapter: 'No graphics card was found. Install or update its driver (on Linux, the Vulkan driver).',
  webgpuSoftwareOnly: 'Only a software renderer was found ({{device}}). Install the graphics card’s own driver.',
  selfCheckFailed: 'It gave wrong numbers in a self-check. Update the device’s driver.',
  backendCrashed: 'It crashed or hung while starting ({{cause}}). Update the device’s driver.',
} as const;

export type MessageCode = keyof typeof MESSAGES;

/** A message as plain data, which can cross between processes and be translated at the far end. */
export interface Message {
  code: MessageCode;
  values?: Record<string, string | number | Message>;
}

export function formatMessage(
  { code, values = {} }: Message,
  templates: Record<MessageCode, string> = MESSAGES,
): string {
  return templates[code].replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
    const value = values[name] ?? '';
    return typeof value === 'object' ? formatMessage(value, templates) : String(value);
  });
}
