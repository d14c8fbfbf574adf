export type {
  BulkOutcome,
  ChangePage,
  ChangeSetInfo,
  CredentialInfo,
  Decision,
  DocumentInfo,
  DocumentLinks,
  DocumentText,
  Effect,
  ExportView,
  FileEntry,
  Page,
  PrincipalInfo,
  RecipeList,
  RecipeSummary,
  SearchHit,
  Seen,
  SignInInfo,
  StoreIdentity,
  SuggestionInfo,
  SuggestionKind,
  SuggestionStatus,
  TrashEntry,
  VersionInfo,
} from './api.ts'
export type { AuthorSpan, AuthorshipPage } from './authorship/span.ts'
export { inBatches } from './batches.ts'
export { CARD_TOOL, type CardData, SUGGESTED, type SuggestionsCardData } from './cards.ts'
export {
  type ChatEvent,
  CONVERSATION_HEADER,
  type Conversation,
  type ConversationInfo,
  type Exchange,
  isFinal,
  type Suggested,
  withEvent,
} from './chat.ts'
export { checked, checkedBody } from './checked.ts'
export { type Collision, findCollisions } from './collisions/find.ts'
export { runsOf } from './collisions/versions.ts'
export { count } from './count.ts'
export { type ErrorCode, ignoring, isRefusal, messageOf, quote, StockpotError } from './errors.ts'
export { isFileKind } from './file-suggestions.ts'
export { asDocument, attachmentWarning } from './files/documents.ts'
export { whyNotText } from './files/encodings.ts'
export { type DecodedFile, decodeFile, decodeText, encodeFile, type FileFormat } from './files/format.ts'
export { isAttachmentPath, isDocumentPath, isImagePath, mediaTypeOf } from './files/kinds.ts'
export { fileRoute } from './files/route.ts'
export { GIT_IGNORE_FILE, IGNORE_FILE, type Ignore, type IgnoreReason, makeIgnore } from './ignore/ignore.ts'
export { IgnoreRules, isIgnoredIn, type RuleScope, ruleScopesOf } from './ignore/rules.ts'
export { hasGlobSyntax, isGitSyntax, splitNegation } from './ignore/syntax.ts'
export { checkJson, measureJson } from './json.ts'
export { checkLimit, defaultLimits, type Limits, limitsFrom, limitVariable } from './limits.ts'
export type { Link } from './links/link.ts'
export { writeMarkdownTarget } from './links/markdown-links.ts'
export { linksIn, parseLinks } from './links/parse.ts'
export { recipeLinks, writeRecipeTarget } from './links/recipe-links.ts'
export { foldersUpFrom, impliedExtensions, LinkResolver, nameKey } from './links/resolve.ts'
export { needsRewrite, type Relocation, rewriteLinks } from './links/rewrite.ts'
export { writeWikiTarget } from './links/wiki-links.ts'
export type { Logger } from './logger.ts'
export { frontMatterEnd } from './markdown/front-matter.ts'
export { codeRanges } from './markdown/structure.ts'
export { syntax } from './markdown/syntax.ts'
export { findTag, isTag, TAG } from './markdown/tags.ts'
export { storedSplices } from './marks/base-splices.ts'
export { type ChangePlan, planAppend, planEveryOccurrence, planWholeText } from './marks/changes.ts'
export { type CharacterId, Characters, contentsOf, insertBeside, spliceContents } from './marks/characters.ts'
export { checkSeen, planDecision } from './marks/decide.ts'
export { DELIMITER_LENGTH, firstDelimiter, parseMarks } from './marks/grammar.ts'
export { type IdEntry, IdMap, type IdRange } from './marks/id-map.ts'
export {
  documentOfLoose,
  type Mark,
  type MarkedText,
  project,
  readMarks,
  startsOf,
  viewAccepting,
  viewOf,
} from './marks/marked-text.ts'
export { findOnce, fold } from './marks/passage.ts'
export { Projection } from './marks/projection.ts'
export { type RecordChanges, RecordSet, type SuggestionRecord } from './marks/record-set.ts'
export { anchorsAt, type MarkRecord, markUp, type Starts, startsAt } from './marks/records.ts'
export { type Edit, type Editor, planSuggestion, refuseTypedIn } from './marks/suggest.ts'
export { planWrite, withoutCopiedMarks } from './marks/write.ts'
export { diffLines, diffSplices, type Hunk } from './merge/diff.ts'
export { diffWords, type WordPart } from './merge/words.ts'
export { readChangeSet, readConversation } from './pages.ts'
export {
  comparePaths,
  extensionOf,
  folderOf,
  isInside,
  joinPath,
  nameOf,
  normalizeFolder,
  normalizePath,
  pathKey,
  stemOf,
} from './paths.ts'
export {
  canSee,
  hasScope,
  isAgent,
  narrow,
  type Principal,
  type Rights,
  requireScope,
  type Scope,
  scopes,
} from './principal.ts'
export { hasPrivateName, privateByName } from './private-names.ts'
export { Queue } from './queue.ts'
export { isMenuPath, isRecipe, isRecipeFile, isRecipePath, recipeStemOf } from './recipe-files.ts'
export { Copies, type Copy } from './reverts/copies.ts'
export { type Contributor, excerptOf, type RevertedChange, type RevertOutcome } from './reverts/outcome.ts'
export { type Current, isUndone, planRevert, type RevertPlan, splicesOf, standingRange } from './reverts/plan.ts'
export {
  type IdentifiedText,
  type Replacement,
  replacementOfMark,
  replacementsBetween,
  replacementsOf,
  shareOf,
} from './reverts/replacements.ts'
export { fileText, marksInFile, oldSides, withoutStrayMarks } from './saves/file-view.ts'
export { fewOffers, MOST_OFFERS } from './saves/offers.ts'
export { planPlaces } from './saves/places.ts'
export { planDecisions, planSave, planUndoing, type SavePlan } from './saves/plan.ts'
export {
  type Creation,
  type Deletion,
  type FileText,
  type Greeting,
  LONGEST_BATCH,
  MOST_LINES,
  MOST_MOVES,
  type Modification,
  type Renaming,
  type Save,
  type Saved,
  type SaveResult,
} from './saves/protocol.ts'
export type { Saver } from './saves/reading.ts'
export {
  afterSave,
  afterWrite,
  findOrigin,
  KEPT_MS,
  latestOf,
  newestOrigin,
  type Origin,
  type Recent,
} from './saves/recents.ts'
export { findResolutions, writtenMarks } from './saves/resolutions.ts'
export { foldWords, hasSeveralWords, snippetOf, textToIndex, wordsOf } from './search.ts'
export { seenOf } from './seen.ts'
export { otherShapesOf } from './shapes/find.ts'
export { shapesNotice } from './shapes/notice.ts'
export type { ShareInfo } from './shares.ts'
export {
  applySplices,
  countWhile,
  joinRanges,
  lineAt,
  narrowed,
  outside,
  overlaps,
  type Range,
  type Splice,
} from './splices.ts'
export { checkTyped, type PlacedSuggestion, planTyped, type TypedPlan } from './suggesting/plan.ts'
export {
  endsOf,
  followsRecord,
  includesVersion,
  isOpenToTyping,
  MOST_TYPED_AT_ONCE,
  MOST_TYPING_EDITORS,
  type NewSideEnds,
  offsetOf,
  positionAfter,
  positionBefore,
  type TypedOutcome,
  type TypedSuggestion,
  type TypedVersion,
  typedId,
} from './suggesting/typed.ts'
export { anchorOf, placeThread } from './threads/anchor.ts'
export {
  type EventInfo,
  type EventPage,
  type EventType,
  eventTypes,
  type RecentEvents,
  type WebhookInfo,
} from './threads/events.ts'
export { findMentions } from './threads/mentions.ts'
export { cutShort, passageAfter, quoteAt } from './threads/passage.ts'
export type {
  CommentInfo,
  Mentionable,
  PostedThread,
  ThreadInfo,
  ThreadRecord,
  ThreadStatus,
} from './threads/thread.ts'
export { timeAgo } from './time-ago.ts'
export { normalize } from './unicode.ts'
export { type WebPage, webPageAt } from './web-pages.ts'
