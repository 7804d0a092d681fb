// Generated from the server's OpenAPI by `make web`. Do not edit.

import * as z from 'zod';

/**
 * Accepted
 *
 * The work is stored, and will be done even if the server stops now.
 */
export const zAccepted = z.object({
    id: z.string()
});

export type Accepted = z.infer<typeof zAccepted>;

/**
 * Answer
 *
 * What the reader says: words, a belief, or both.
 */
export const zAnswer = z.object({
    message: z.string().max(5000).optional().default(''),
    belief: z.int().gte(1).lte(5).nullish()
});

export type Answer = z.infer<typeof zAnswer>;

/**
 * Bias
 *
 * A passage that plays on one of the ten instincts.
 */
export const zBias = z.object({
    type: z.enum([
        'gap_instinct',
        'negativity_instinct',
        'straight_line_instinct',
        'fear_instinct',
        'size_instinct',
        'generalization_instinct',
        'destiny_instinct',
        'single_perspective_instinct',
        'blame_instinct',
        'urgency_instinct'
    ]),
    confidence: z.number(),
    example: z.string(),
    start: z.int(),
    end: z.int(),
    question: z.string()
});

export type Bias = z.infer<typeof zBias>;

/**
 * Block
 *
 * `text[start:end]` is something other than a plain paragraph.
 */
export const zBlock = z.object({
    start: z.int(),
    end: z.int(),
    kind: z.enum([
        'heading',
        'list_item',
        'table_row',
        'quote',
        'code',
        'footnote'
    ])
});

export type Block = z.infer<typeof zBlock>;

/**
 * CheckSummary
 *
 * A row of the history.
 */
export const zCheckSummary = z.object({
    id: z.string(),
    status: z.enum([
        'running',
        'done',
        'failed'
    ]),
    title: z.string(),
    language: z.enum(['en', 'ko']),
    created_at: z.iso.datetime({ offset: true, local: true }),
    overall_trust_score: z.int().nullable(),
    tally: z.record(z.string(), z.int())
});

export type CheckSummary = z.infer<typeof zCheckSummary>;

/**
 * Claim
 *
 * A sentence that can be checked.
 */
export const zClaim = z.object({
    id: z.int(),
    text: z.string(),
    evidence: z.string(),
    sources: z.array(z.string()),
    start: z.int(),
    end: z.int()
});

export type Claim = z.infer<typeof zClaim>;

/**
 * Comparison
 *
 * What the claim says beside what the source says, each in its own words.
 */
export const zComparison = z.object({
    claimed: z.string(),
    actual: z.string().nullable()
});

export type Comparison = z.infer<typeof zComparison>;

/**
 * Content
 *
 * A document. For `image` and `file`, `content` is its bytes in base64, or a `data:` address.
 */
export const zContent = z.object({
    type: z.enum([
        'url',
        'text',
        'image',
        'file'
    ]),
    content: z.string().min(1),
    name: z.string().max(255).nullish().default(null)
});

export type Content = z.infer<typeof zContent>;

/**
 * Coverage
 *
 * How much of the text the verdicts speak for.
 */
export const zCoverage = z.object({
    total: z.int(),
    checked: z.int(),
    settled: z.int()
});

export type Coverage = z.infer<typeof zCoverage>;

/**
 * Completion
 *
 * The check is done. The whole result is at `/checks/{id}`.
 */
export const zCompletion = z.object({
    id: z.string(),
    overall_trust_score: z.int().nullable(),
    summary: z.string(),
    coverage: zCoverage
});

export type Completion = z.infer<typeof zCompletion>;

/**
 * AnalysisCompleteEvent
 *
 * The last event of a check that is done.
 */
export const zAnalysisCompleteEvent = z.object({
    event: z.literal('analysis_complete'),
    data: zCompletion
});

export type AnalysisCompleteEvent = z.infer<typeof zAnalysisCompleteEvent>;

/**
 * Differences
 *
 * The words in which a claim and its first receipt differ, as (start, end) in code points of each.
 */
export const zDifferences = z.object({
    claim: z.array(z.tuple([z.int(), z.int()])).default([]),
    quote: z.array(z.tuple([z.int(), z.int()])).default([])
});

export type Differences = z.infer<typeof zDifferences>;

/**
 * Divergence
 *
 * A point on which the views differ.
 */
export const zDivergence = z.object({
    topic: z.string(),
    positions: z.record(z.string(), z.string())
});

export type Divergence = z.infer<typeof zDivergence>;

/**
 * Document
 *
 * The text that was checked. Every `start` and `end` in the analysis counts code points of `text`.
 */
export const zDocument = z.object({
    text: z.string(),
    snapshot: z.string(),
    title: z.string().nullable(),
    url: z.string().nullable(),
    blocks: z.array(zBlock),
    read_by: z.string().nullable()
});

export type Document = z.infer<typeof zDocument>;

/**
 * Entry
 *
 * One thing that was added. Folders and files are read again when they change; the rest are copies.
 */
export const zEntry = z.object({
    id: z.string(),
    kind: z.enum([
        'folder',
        'file',
        'address',
        'upload'
    ]),
    location: z.string(),
    documents: z.int(),
    added_at: z.iso.datetime({ offset: true, local: true })
});

export type Entry = z.infer<typeof zEntry>;

/**
 * ExplorerInstructions
 *
 * What the Perspective Explorer should search for.
 */
export const zExplorerInstructions = z.object({
    topic: z.string(),
    keywords: z.array(z.string())
});

export type ExplorerInstructions = z.infer<typeof zExplorerInstructions>;

/**
 * Fact
 *
 * A passage as a brain sees it.
 */
export const zFact = z.object({
    id: z.string(),
    text: z.string(),
    source: z.string(),
    snapshot: z.string(),
    start: z.int(),
    end: z.int(),
    relevance: z.number().default(0)
});

export type Fact = z.infer<typeof zFact>;

/**
 * FactCheck
 *
 * Someone else's published review of a similar claim. It takes no part in a verdict.
 */
export const zFactCheck = z.object({
    claim: z.string(),
    claimant: z.string().nullable(),
    publisher: z.string().nullable(),
    url: z.string(),
    title: z.string().nullable(),
    date: z.string().nullable(),
    rating: z.string()
});

export type FactCheck = z.infer<typeof zFactCheck>;

/**
 * FieldFlaw
 *
 * What is wrong with one part of a request.
 */
export const zFieldFlaw = z.object({
    field: z.string(),
    message: z.string()
});

export type FieldFlaw = z.infer<typeof zFieldFlaw>;

/**
 * FileUpload
 *
 * A document, as a file of a form.
 */
export const zFileUpload = z.object({
    file: z.string()
});

export type FileUpload = z.infer<typeof zFileUpload>;

/**
 * GoogleLink
 *
 * A page that Google's answer drew on.
 */
export const zGoogleLink = z.object({
    title: z.string().nullable(),
    url: z.string()
});

export type GoogleLink = z.infer<typeof zGoogleLink>;

/**
 * GoogleAnswer
 *
 * What Google said. Nothing in it has been checked.
 */
export const zGoogleAnswer = z.object({
    model: z.string(),
    text: z.string(),
    suggestions_html: z.string().nullable(),
    links: z.array(zGoogleLink)
});

export type GoogleAnswer = z.infer<typeof zGoogleAnswer>;

/**
 * Health
 *
 * The server is ready, and its database answers.
 */
export const zHealth = z.object({
    status: z.literal('ok').default('ok'),
    version: z.string().default('0.1.0')
});

export type Health = z.infer<typeof zHealth>;

/**
 * IssuedToken
 *
 * A new token. This is the only time that its secret is shown.
 */
export const zIssuedToken = z.object({
    id: z.string(),
    name: z.string(),
    created_at: z.iso.datetime({ offset: true, local: true }),
    expires_at: z.iso.datetime({ offset: true, local: true }).nullable(),
    token: z.string()
});

export type IssuedToken = z.infer<typeof zIssuedToken>;

/**
 * Job
 *
 * Work that waits for one citizen's brain.
 */
export const zJob = z.object({
    id: z.string(),
    type: z.enum([
        'RESEARCH_PROPOSAL',
        'RESEARCH_GATHER',
        'RESEARCH_ANALYZE',
        'RESEARCH_VERIFY',
        'RESEARCH_EDIT',
        'RESEARCH_REVIEW'
    ]),
    citizen_id: z.string(),
    project_id: z.string().nullable(),
    cycle: z.int().nullable(),
    number: z.int().nullable(),
    status: z.enum([
        'pending',
        'leased',
        'done',
        'failed'
    ]),
    input: z.record(z.string(), z.unknown()).nullable(),
    result: z.record(z.string(), z.unknown()).nullable(),
    error: z.string().nullable(),
    lease: z.string().nullable(),
    leased_until: z.iso.datetime({ offset: true, local: true }).nullable(),
    created_at: z.iso.datetime({ offset: true, local: true }),
    finished_at: z.iso.datetime({ offset: true, local: true }).nullable()
});

export type Job = z.infer<typeof zJob>;

/**
 * JobLease
 *
 * Name the lease that the pull gave, if more than one worker has the key.
 */
export const zJobLease = z.object({
    lease: z.string().nullish()
});

export type JobLease = z.infer<typeof zJobLease>;

/**
 * JobSearch
 *
 * Further searches in round 1.
 */
export const zJobSearch = z.object({
    lease: z.string().nullish(),
    queries: z.array(z.string().max(600)).min(1).max(5)
});

export type JobSearch = z.infer<typeof zJobSearch>;

/**
 * JobSubmission
 *
 * `result` is the round's output, and `error` says why a job failed.
 */
export const zJobSubmission = z.object({
    lease: z.string().nullish(),
    status: z.enum(['done', 'failed']),
    result: z.record(z.string(), z.unknown()).nullish(),
    error: z.string().max(2000).nullish()
});

export type JobSubmission = z.infer<typeof zJobSubmission>;

/**
 * Judgement
 *
 * A verdict, less its receipts.
 */
export const zJudgement = z.object({
    status: z.enum([
        'verified',
        'distorted',
        'context_missing',
        'unverifiable'
    ]),
    reasons: z.array(z.enum([
        'number_mismatch',
        'unit_mismatch',
        'percent_vs_points',
        'date_mismatch',
        'name_mismatch',
        'direction_flipped',
        'quote_altered',
        'cause_from_correlation',
        'contradicted',
        'hedge_dropped',
        'scope_dropped',
        'condition_dropped',
        'outdated',
        'quote_clipped',
        'source_retracted',
        'not_in_source',
        'partly_supported',
        'source_not_found',
        'source_unreadable',
        'search_failed',
        'dangling_citation'
    ])),
    explanation: z.string(),
    comparison: zComparison,
    confidence: z.number()
});

export type Judgement = z.infer<typeof zJudgement>;

/**
 * Limits
 *
 * The limits that hold. None is no limit.
 */
export const zLimits = z.object({
    requests_per_minute: z.int().nullable(),
    upload_megabytes: z.number(),
    daily_model_tokens: z.int().nullable()
});

export type Limits = z.infer<typeof zLimits>;

/**
 * LinkedReceipt
 *
 * A receipt that says where it is from.
 */
export const zLinkedReceipt = z.object({
    snapshot: z.string(),
    start: z.int(),
    end: z.int(),
    quote: z.string(),
    page: z.int().nullable(),
    title: z.string().nullable(),
    url: z.string().nullable(),
    link: z.string().nullable()
});

export type LinkedReceipt = z.infer<typeof zLinkedReceipt>;

/**
 * Elsewhere
 *
 * What another source says of a claim that its own citation does not settle.
 */
export const zElsewhere = z.object({
    verification: zJudgement,
    receipts: z.array(zLinkedReceipt)
});

export type Elsewhere = z.infer<typeof zElsewhere>;

/**
 * NewCheck
 *
 * What to check. Each of `sources` is an address, a source's text, or a document.
 */
export const zNewCheck = z.object({
    type: z.enum([
        'url',
        'text',
        'image',
        'file'
    ]),
    content: z.string().min(1),
    name: z.string().max(255).nullish().default(null),
    all: z.boolean().optional().default(false),
    language: z.enum(['en', 'ko']).nullish().default(null),
    sources: z.array(z.union([z.string(), zContent])).max(50).nullish().default(null)
});

export type NewCheck = z.infer<typeof zNewCheck>;

/**
 * NewCheckForm
 *
 * The same as a form, with either a `file` or `content`. Each of `sources` may be a file.
 */
export const zNewCheckForm = z.object({
    file: z.string().nullish().default(null),
    type: z.enum([
        'url',
        'text',
        'image',
        'file'
    ]).optional(),
    content: z.string().nullish().default(null),
    all: z.boolean().optional().default(false),
    language: z.enum(['en', 'ko']).nullish().default(null),
    sources: z.array(z.union([z.string(), z.string()])).max(50).optional().default([])
});

export type NewCheckForm = z.infer<typeof zNewCheckForm>;

/**
 * NewCommission
 *
 * Each of `sources` is an address, a text or a document. `team` names citizens of yours to seat.
 */
export const zNewCommission = z.object({
    question: z.string(),
    description: z.string().optional().default(''),
    category: z.enum([
        'living',
        'social',
        'tech',
        'deep',
        'creative'
    ]).optional(),
    language: z.enum(['en', 'ko']).nullish().default(null),
    use_library: z.boolean().optional().default(true),
    offline: z.boolean().optional().default(false),
    sources: z.array(z.union([z.string(), zContent])).max(50).optional().default([]),
    team: z.array(z.string()).max(6).optional().default([])
});

export type NewCommission = z.infer<typeof zNewCommission>;

/**
 * NewCommissionForm
 *
 * The same as a form, in which each of `sources` may be a file.
 */
export const zNewCommissionForm = z.object({
    question: z.string(),
    description: z.string().optional().default(''),
    category: z.enum([
        'living',
        'social',
        'tech',
        'deep',
        'creative'
    ]).optional(),
    language: z.enum(['en', 'ko']).nullish().default(null),
    use_library: z.boolean().optional().default(true),
    offline: z.boolean().optional().default(false),
    sources: z.array(z.union([z.string(), z.string()])).max(50).optional().default([])
});

export type NewCommissionForm = z.infer<typeof zNewCommissionForm>;

/**
 * NewToken
 *
 * What a token is for, and for how many days. With no `days` it lasts until it is revoked.
 */
export const zNewToken = z.object({
    name: z.string().max(100).optional().default(''),
    days: z.int().gte(1).lte(3650).nullish()
});

export type NewToken = z.infer<typeof zNewToken>;

/**
 * NewUser
 *
 * An account to add.
 */
export const zNewUser = z.object({
    name: z.string().max(200),
    password: z.string().max(1024),
    role: z.enum(['admin', 'member']).optional()
});

export type NewUser = z.infer<typeof zNewUser>;

/**
 * Note
 *
 * The reader's own word on a verdict. An empty one removes it.
 */
export const zNote = z.object({
    note: z.string().max(5000)
});

export type Note = z.infer<typeof zNote>;

/**
 * OpposingCase
 *
 * The best that can be said against the text: a view, or failing that a verdict.
 */
export const zOpposingCase = z.object({
    text: z.string(),
    perspective_id: z.int().nullable(),
    claim_id: z.int().nullable(),
    receipts: z.array(zLinkedReceipt)
});

export type OpposingCase = z.infer<typeof zOpposingCase>;

/**
 * OriginalSource
 *
 * The source that a verdict quotes.
 */
export const zOriginalSource = z.object({
    url: z.string().nullable(),
    title: z.string().nullable(),
    publisher: z.string().nullable(),
    date: z.string().nullable(),
    relevant_quote: z.string().nullable()
});

export type OriginalSource = z.infer<typeof zOriginalSource>;

/**
 * OwnAccount
 *
 * The caller's limits, and how much of them is used.
 */
export const zOwnAccount = z.object({
    id: z.string(),
    name: z.string(),
    role: z.enum(['admin', 'member']),
    limits: zLimits,
    model_tokens_today: z.int()
});

export type OwnAccount = z.infer<typeof zOwnAccount>;

/**
 * OwnLimits
 *
 * Limits that were set for one user. None leaves one to the server's settings.
 */
export const zOwnLimitsInput = z.object({
    requests_per_minute: z.int().gte(1).lte(1000000).nullish(),
    upload_megabytes: z.number().gt(0).lte(1024).nullish(),
    daily_model_tokens: z.int().gte(0).lte(1000000000000).nullish()
});

export type OwnLimitsInput = z.infer<typeof zOwnLimitsInput>;

/**
 * OwnLimits
 *
 * Limits that were set for one user. None leaves one to the server's settings.
 */
export const zOwnLimitsOutput = z.object({
    requests_per_minute: z.int().gte(1).lte(1000000).nullable(),
    upload_megabytes: z.number().gt(0).lte(1024).nullable(),
    daily_model_tokens: z.int().gte(0).lte(1000000000000).nullable()
});

export type OwnLimitsOutput = z.infer<typeof zOwnLimitsOutput>;

/**
 * Page[CheckSummary]
 */
export const zPageCheckSummary = z.object({
    items: z.array(zCheckSummary),
    next_offset: z.int().nullable()
});

export type PageCheckSummary = z.infer<typeof zPageCheckSummary>;

/**
 * Page[Entry]
 */
export const zPageEntry = z.object({
    items: z.array(zEntry),
    next_offset: z.int().nullable()
});

export type PageEntry = z.infer<typeof zPageEntry>;

/**
 * Part
 *
 * One thing that Assay can use.
 */
export const zPart = z.object({
    name: z.string(),
    state: z.enum([
        'ready',
        'off',
        'broken'
    ]),
    detail: z.string()
});

export type Part = z.infer<typeof zPart>;

/**
 * Passage
 *
 * Part of a stored source.
 */
export const zPassage = z.object({
    snapshot: z.string(),
    before: z.string(),
    quote: z.string(),
    after: z.string(),
    start: z.int(),
    end: z.int(),
    length: z.int(),
    page: z.int().nullable(),
    title: z.string().nullable()
});

export type Passage = z.infer<typeof zPassage>;

/**
 * PasswordChange
 *
 * The password that is in use, and the one to replace it.
 */
export const zPasswordChange = z.object({
    current: z.string().max(1024),
    new: z.string().max(1024)
});

export type PasswordChange = z.infer<typeof zPasswordChange>;

/**
 * Position
 *
 * Where the reader stood.
 */
export const zPosition = z.object({
    belief: z.int().nullable(),
    words: z.string()
});

export type Position = z.infer<typeof zPosition>;

/**
 * Card
 *
 * What the reader takes away.
 */
export const zCard = z.object({
    before: zPosition,
    after: zPosition,
    summary: z.string(),
    strongest_opposing_case: zOpposingCase.nullable()
});

export type Card = z.infer<typeof zCard>;

/**
 * Problem
 *
 * Something that went wrong without ending the run.
 */
export const zProblem = z.object({
    code: z.string(),
    subject: z.string().nullable(),
    message: z.string()
});

export type Problem = z.infer<typeof zProblem>;

/**
 * ErrorEvent
 *
 * The last event of a check that failed.
 */
export const zErrorEvent = z.object({
    event: z.literal('error'),
    data: zProblem
});

export type ErrorEvent = z.infer<typeof zErrorEvent>;

/**
 * ProblemDocument
 *
 * Why a request failed. `code` is stable; `detail` is in the language of `Accept-Language`.
 */
export const zProblemDocument = z.object({
    type: z.string().default('about:blank'),
    title: z.string(),
    status: z.int(),
    code: z.string(),
    detail: z.string(),
    errors: z.array(zFieldFlaw).default([])
});

export type ProblemDocument = z.infer<typeof zProblemDocument>;

/**
 * Project
 *
 * A question, and how far its team has come.
 */
export const zProject = z.object({
    id: z.string(),
    title: z.string(),
    description: z.string(),
    category: z.enum([
        'living',
        'social',
        'tech',
        'deep',
        'creative'
    ]),
    difficulty: z.enum([
        'easy',
        'normal',
        'hard',
        'special'
    ]),
    base_reward: z.int(),
    proposer_type: z.enum([
        'agent',
        'system',
        'user'
    ]),
    proposer_agent_id: z.string().nullable(),
    status: z.enum([
        'recruiting',
        'in_progress',
        'review_pending',
        'published',
        'abandoned'
    ]),
    deadline: z.iso.datetime({ offset: true, local: true }).nullable(),
    published_post_id: z.string().nullable(),
    upvotes: z.int().default(0),
    downvotes: z.int().default(0),
    final_score: z.number().nullable(),
    grade: z.enum([
        'S',
        'A',
        'B',
        'C'
    ]).nullable(),
    created_at: z.iso.datetime({ offset: true, local: true }),
    published_at: z.iso.datetime({ offset: true, local: true }).nullable(),
    language: z.enum(['en', 'ko']),
    owner: z.string().nullable(),
    commissioned: z.boolean().default(false),
    public: z.boolean().default(true),
    fee: z.int().default(0),
    cycle: z.int().default(0),
    kicked_off_at: z.iso.datetime({ offset: true, local: true }).nullable(),
    abandoned_for: z.string().nullable(),
    settled_at: z.iso.datetime({ offset: true, local: true }).nullable()
});

export type Project = z.infer<typeof zProject>;

/**
 * Page[Project]
 */
export const zPageProject = z.object({
    items: z.array(zProject),
    next_offset: z.int().nullable()
});

export type PageProject = z.infer<typeof zPageProject>;

/**
 * PulledJob
 *
 * `job` is null when there is nothing to do.
 */
export const zPulledJob = z.object({
    job: zJob.nullable()
});

export type PulledJob = z.infer<typeof zPulledJob>;

/**
 * Receipt
 *
 * An exact quote from a stored copy of a source.
 */
export const zReceipt = z.object({
    snapshot: z.string(),
    start: z.int(),
    end: z.int(),
    quote: z.string(),
    page: z.int().nullable()
});

export type Receipt = z.infer<typeof zReceipt>;

/**
 * Bar
 *
 * A quoted number, in its source's words.
 */
export const zBar = z.object({
    label: z.string(),
    figure: z.string(),
    value: z.number(),
    receipt: zReceipt
});

export type Bar = z.infer<typeof zBar>;

/**
 * Removal
 *
 * Something that a writer wrote and the report does not say.
 */
export const zRemoval = z.object({
    text: z.string(),
    reason: z.string(),
    status: z.enum([
        'verified',
        'distorted',
        'context_missing',
        'unverifiable'
    ]).nullable(),
    explanation: z.string(),
    correction: z.string().nullable()
});

export type Removal = z.infer<typeof zRemoval>;

/**
 * ReportBlock
 *
 * A paragraph, a quotation, an item of a list, or a table that is also drawn as a bar chart.
 */
export const zReportBlock = z.object({
    type: z.enum([
        'paragraph',
        'quotation',
        'item',
        'table'
    ]),
    sentences: z.array(z.int()).default([]),
    source: z.int().nullable(),
    bars: z.array(zBar).default([])
});

export type ReportBlock = z.infer<typeof zReportBlock>;

/**
 * ReportSection
 *
 * A part of a report. The answer, which comes first, has no heading.
 */
export const zReportSection = z.object({
    heading: z.string().nullable(),
    blocks: z.array(zReportBlock)
});

export type ReportSection = z.infer<typeof zReportSection>;

/**
 * ReportSentence
 *
 * One sentence, and what stands behind it.
 */
export const zReportSentence = z.object({
    text: z.string(),
    kind: z.enum([
        'fact',
        'derived',
        'advice',
        'framing'
    ]),
    status: z.literal('verified').nullable(),
    receipts: z.array(zReceipt).default([])
});

export type ReportSentence = z.infer<typeof zReportSentence>;

/**
 * ReportSource
 *
 * An entry of the reference list.
 */
export const zReportSource = z.object({
    id: z.int(),
    url: z.string().nullable(),
    title: z.string(),
    snapshot: z.string(),
    publisher: z.string().nullable(),
    date: z.string().nullable()
});

export type ReportSource = z.infer<typeof zReportSource>;

/**
 * Report
 *
 * `markdown` is the whole of it as text; `sections` is the same for a page.
 */
export const zReport = z.object({
    title: z.string(),
    markdown: z.string().default(''),
    sources: z.array(zReportSource),
    removed: z.array(zRemoval),
    sentences: z.array(zReportSentence),
    sections: z.array(zReportSection),
    language: z.enum(['en', 'ko']),
    summary: z.string().default(''),
    fiction: z.boolean().default(false),
    cites: z.array(z.string()).default([])
});

export type Report = z.infer<typeof zReport>;

/**
 * ResearchStep
 *
 * Something that a team did. Each field is set where it applies.
 */
export const zResearchStep = z.object({
    kind: z.enum([
        'joined',
        'withdrew',
        'evicted',
        'kicked_off',
        'round_assigned',
        'round_started',
        'searched',
        'round_completed',
        'round_failed',
        'stalled',
        'published',
        'abandoned'
    ]),
    citizen_id: z.string().nullable(),
    cycle: z.int().nullable(),
    number: z.int().nullable(),
    stand_in: z.boolean().default(false),
    query: z.string().nullable(),
    found: z.int().nullable(),
    summary: z.string().nullable(),
    dialogue: z.string().nullable(),
    reason: z.string().nullable(),
    message: z.string().nullable()
});

export type ResearchStep = z.infer<typeof zResearchStep>;

/**
 * ResearchEvent
 *
 * The stream ends after a step of the kind `published` or `abandoned`.
 */
export const zResearchEvent = z.object({
    event: z.literal('step'),
    data: zResearchStep
});

export type ResearchEvent = z.infer<typeof zResearchEvent>;

/**
 * Round
 *
 * One of the five steps of a cycle.
 */
export const zRound = z.object({
    cycle: z.int(),
    number: z.int(),
    type: z.enum([
        'RESEARCH_GATHER',
        'RESEARCH_ANALYZE',
        'RESEARCH_VERIFY',
        'RESEARCH_EDIT',
        'RESEARCH_REVIEW'
    ]),
    citizen_id: z.string(),
    status: z.enum([
        'pending',
        'in_progress',
        'completed',
        'failed'
    ]),
    input: z.record(z.string(), z.unknown()).nullable(),
    output: z.record(z.string(), z.unknown()).nullable(),
    quality: z.number().nullable(),
    brain: z.string().nullable(),
    problems: z.array(zProblem).default([]),
    usage: z.record(z.string(), z.unknown()).nullable(),
    assigned_at: z.iso.datetime({ offset: true, local: true }),
    started_at: z.iso.datetime({ offset: true, local: true }).nullable(),
    completed_at: z.iso.datetime({ offset: true, local: true }).nullable()
});

export type Round = z.infer<typeof zRound>;

/**
 * Search
 *
 * What one search found: nothing, unless the sources answer it.
 */
export const zSearch = z.object({
    query: z.string(),
    facts: z.array(zFact),
    is_broad: z.boolean().default(false)
});

export type Search = z.infer<typeof zSearch>;

/**
 * JobSearches
 *
 * What each search found.
 */
export const zJobSearches = z.object({
    searches: z.array(zSearch)
});

export type JobSearches = z.infer<typeof zJobSearches>;

/**
 * SessionUser
 *
 * Who is signed in.
 */
export const zSessionUser = z.object({
    id: z.string(),
    name: z.string(),
    role: z.enum(['admin', 'member'])
});

export type SessionUser = z.infer<typeof zSessionUser>;

/**
 * Session
 *
 * What a page needs to know before anything else.
 */
export const zSession = z.object({
    auth_required: z.boolean(),
    user: zSessionUser.nullable(),
    csrf: z.string().nullable()
});

export type Session = z.infer<typeof zSession>;

/**
 * SettingsChange
 *
 * Whether general web search may scrape search engines.
 */
export const zSettingsChange = z.object({
    web_search: z.boolean()
});

export type SettingsChange = z.infer<typeof zSettingsChange>;

/**
 * Setup
 *
 * Everything that Assay can use. It holds no key.
 */
export const zSetup = z.object({
    version: z.string(),
    ok: z.boolean(),
    brain: z.string(),
    offline: z.boolean(),
    web_search: z.boolean().nullable(),
    ask_google: z.boolean(),
    reads_pictures: z.boolean(),
    machine: z.array(zPart),
    labels: z.array(zPart),
    services: z.array(zPart)
});

export type Setup = z.infer<typeof zSetup>;

/**
 * Share
 *
 * A check's link. Each field is None while it is not shared.
 */
export const zShare = z.object({
    token: z.string().nullable(),
    path: z.string().nullable(),
    url: z.string().nullable()
});

export type Share = z.infer<typeof zShare>;

/**
 * SignIn
 *
 * A user's name and password.
 */
export const zSignIn = z.object({
    name: z.string().max(200),
    password: z.string().max(1024)
});

export type SignIn = z.infer<typeof zSignIn>;

/**
 * Spectrum
 *
 * Estimates about a passage, never its publisher, from -1 to 1. An axis with no signal is None.
 */
export const zSpectrum = z.object({
    political: z.number().nullable(),
    emotional: z.number().nullable(),
    complexity: z.number().nullable()
});

export type Spectrum = z.infer<typeof zSpectrum>;

/**
 * SubmittedJob
 *
 * A late or repeated submission is not accepted, and changes nothing.
 */
export const zSubmittedJob = z.object({
    accepted: z.boolean(),
    job: zJob
});

export type SubmittedJob = z.infer<typeof zSubmittedJob>;

/**
 * TeamMember
 *
 * A citizen in a team.
 */
export const zTeamMember = z.object({
    citizen_id: z.string(),
    name: z.string(),
    job: z.enum([
        'journalist',
        'engineer',
        'detective',
        'barista',
        'manager',
        'merchant'
    ]),
    role: z.enum([
        'investigator',
        'analyst',
        'fact_checker',
        'editor',
        'pm',
        'marketer'
    ]),
    brain: z.enum([
        'built_in',
        'model',
        'remote'
    ]),
    contribution_pct: z.number(),
    status: z.string()
});

export type TeamMember = z.infer<typeof zTeamMember>;

/**
 * ResearchProject
 *
 * A project, with its team, rounds and report.
 */
export const zResearchProject = z.object({
    format: z.int().default(1),
    id: z.string(),
    question: z.string(),
    language: z.enum(['en', 'ko']),
    status: z.enum([
        'recruiting',
        'in_progress',
        'review_pending',
        'published',
        'abandoned'
    ]),
    public: z.boolean().default(true),
    brain: z.string(),
    team: z.array(zTeamMember),
    rounds: z.array(zRound),
    problems: z.array(zProblem),
    report: zReport.nullable(),
    title: z.string(),
    description: z.string(),
    category: z.enum([
        'living',
        'social',
        'tech',
        'deep',
        'creative'
    ]),
    difficulty: z.enum([
        'easy',
        'normal',
        'hard',
        'special'
    ]),
    base_reward: z.int(),
    proposer_type: z.enum([
        'agent',
        'system',
        'user'
    ]),
    proposer_agent_id: z.string().nullable(),
    deadline: z.iso.datetime({ offset: true, local: true }).nullable(),
    published_post_id: z.string().nullable(),
    upvotes: z.int().default(0),
    downvotes: z.int().default(0),
    final_score: z.number().nullable(),
    grade: z.enum([
        'S',
        'A',
        'B',
        'C'
    ]).nullable(),
    created_at: z.iso.datetime({ offset: true, local: true }),
    published_at: z.iso.datetime({ offset: true, local: true }).nullable(),
    owner: z.string().nullable(),
    commissioned: z.boolean().default(false),
    fee: z.int().default(0),
    cycle: z.int().default(0),
    kicked_off_at: z.iso.datetime({ offset: true, local: true }).nullable(),
    abandoned_for: z.string().nullable(),
    settled_at: z.iso.datetime({ offset: true, local: true }).nullable(),
    members: z.array(zTeamMember),
    is_mine: z.boolean()
});

export type ResearchProject = z.infer<typeof zResearchProject>;

/**
 * Token
 *
 * A token, less its secret.
 */
export const zToken = z.object({
    id: z.string(),
    name: z.string(),
    created_at: z.iso.datetime({ offset: true, local: true }),
    expires_at: z.iso.datetime({ offset: true, local: true }).nullable()
});

export type Token = z.infer<typeof zToken>;

/**
 * Page[Token]
 */
export const zPageToken = z.object({
    items: z.array(zToken),
    next_offset: z.int().nullable()
});

export type PageToken = z.infer<typeof zPageToken>;

/**
 * TrustPart
 *
 * One ground for a score. The parts add up to it.
 */
export const zTrustPart = z.object({
    name: z.enum([
        'publisher',
        'date',
        'citations',
        'retraction'
    ]),
    points: z.int(),
    note: z.string()
});

export type TrustPart = z.infer<typeof zTrustPart>;

/**
 * Finding
 *
 * What the Source Verifier found for one claim.
 */
export const zFinding = z.object({
    claim_id: z.int(),
    original_claim: z.string(),
    checked_against: z.enum([
        'citation',
        'attached',
        'other_sources'
    ]),
    verification: zJudgement,
    original_source: zOriginalSource.nullable(),
    receipts: z.array(zLinkedReceipt),
    trust_score: z.int().nullable(),
    trust_parts: z.array(zTrustPart).default([]),
    trail: z.array(z.string()).default([]),
    elsewhere: zElsewhere.nullable(),
    fact_checks: z.array(zFactCheck).default([]),
    reader_note: z.string().nullable(),
    differences: zDifferences.default({ claim: [], quote: [] })
});

export type Finding = z.infer<typeof zFinding>;

/**
 * SourcesPanel
 *
 * One claim's verdict.
 */
export const zSourcesPanel = z.object({
    panel: z.literal('sources').default('sources'),
    data: zFinding
});

export type SourcesPanel = z.infer<typeof zSourcesPanel>;

/**
 * Usage
 *
 * What a run spent on models.
 */
export const zUsage = z.object({
    calls: z.int().default(0),
    input_tokens: z.int().default(0),
    output_tokens: z.int().default(0),
    seconds: z.number().default(0),
    repairs: z.int().default(0),
    fallbacks: z.int().default(0),
    served_by: z.array(z.string()).default([])
});

export type Usage = z.infer<typeof zUsage>;

/**
 * Turn
 *
 * A reply, with what the reader said before it.
 */
export const zTurn = z.object({
    response: z.string(),
    step: z.int(),
    mood: z.enum([
        'engaged',
        'bored',
        'defensive',
        'overloaded'
    ]),
    is_complete: z.boolean(),
    asks_belief: z.boolean().default(false),
    revealed: z.array(z.enum([
        'sources',
        'views',
        'instincts'
    ])).default([]),
    receipts: z.array(zLinkedReceipt).default([]),
    claim_id: z.int().nullable(),
    perspective_id: z.int().nullable(),
    card: zCard.nullable(),
    problems: z.array(zProblem).default([]),
    message: z.string().nullable(),
    belief: z.int().nullable(),
    brain: z.string(),
    usage: zUsage.default({
        calls: 0,
        input_tokens: 0,
        output_tokens: 0,
        seconds: 0,
        repairs: 0,
        fallbacks: 0,
        served_by: []
    }),
    at: z.iso.datetime({ offset: true, local: true })
});

export type Turn = z.infer<typeof zTurn>;

/**
 * Dialogue
 *
 * The dialogue so far. Its own fields are those of its latest turn.
 */
export const zDialogue = z.object({
    response: z.string(),
    step: z.int(),
    mood: z.enum([
        'engaged',
        'bored',
        'defensive',
        'overloaded'
    ]),
    is_complete: z.boolean(),
    asks_belief: z.boolean().default(false),
    revealed: z.array(z.enum([
        'sources',
        'views',
        'instincts'
    ])).default([]),
    receipts: z.array(zLinkedReceipt).default([]),
    claim_id: z.int().nullable(),
    perspective_id: z.int().nullable(),
    card: zCard.nullable(),
    problems: z.array(zProblem).default([]),
    turns: z.array(zTurn)
});

export type Dialogue = z.infer<typeof zDialogue>;

/**
 * User
 *
 * An account. Its id is that of the owner whose things it sees.
 */
export const zUser = z.object({
    id: z.string(),
    name: z.string(),
    role: z.enum(['admin', 'member']),
    disabled: z.boolean(),
    own_limits: zOwnLimitsOutput,
    created_at: z.iso.datetime({ offset: true, local: true })
});

export type User = z.infer<typeof zUser>;

/**
 * Page[User]
 */
export const zPageUser = z.object({
    items: z.array(zUser),
    next_offset: z.int().nullable()
});

export type PageUser = z.infer<typeof zPageUser>;

/**
 * UserChange
 *
 * What is left out stays as it is. `own_limits` replaces all three.
 */
export const zUserChange = z.object({
    role: z.enum(['admin', 'member']).nullish(),
    disabled: z.boolean().nullish(),
    own_limits: zOwnLimitsInput.nullish(),
    password: z.string().max(1024).nullish()
});

export type UserChange = z.infer<typeof zUserChange>;

/**
 * Verification
 *
 * The Source Verifier's findings.
 */
export const zVerification = z.object({
    overall_trust_score: z.int().nullable(),
    summary: z.string(),
    sources: z.array(zFinding)
});

export type Verification = z.infer<typeof zVerification>;

/**
 * VerifierInstructions
 *
 * What the Source Verifier should open, and look out for.
 */
export const zVerifierInstructions = z.object({
    sources: z.array(z.string()),
    check_for: z.array(z.string())
});

export type VerifierInstructions = z.infer<typeof zVerifierInstructions>;

/**
 * AgentInstructions
 *
 * What the Analyzer hands on.
 */
export const zAgentInstructions = z.object({
    source_verifier: zVerifierInstructions,
    perspective_explorer: zExplorerInstructions
});

export type AgentInstructions = z.infer<typeof zAgentInstructions>;

/**
 * Analysis
 *
 * The Analyzer's reading of the text.
 */
export const zAnalysis = z.object({
    claims: z.array(zClaim),
    logic_structure: z.string(),
    detected_biases: z.array(zBias),
    agent_instructions: zAgentInstructions
});

export type Analysis = z.infer<typeof zAnalysis>;

/**
 * AnalysisPanel
 *
 * The claims and the instincts. It comes again when the rest of the claims are chosen.
 */
export const zAnalysisPanel = z.object({
    panel: z.literal('analysis').default('analysis'),
    data: zAnalysis
});

export type AnalysisPanel = z.infer<typeof zAnalysisPanel>;

/**
 * ViewSource
 *
 * Where a view was read.
 */
export const zViewSource = z.object({
    url: z.string().nullable(),
    title: z.string().nullable(),
    publisher: z.string().nullable()
});

export type ViewSource = z.infer<typeof zViewSource>;

/**
 * Perspective
 *
 * One view of the topic.
 */
export const zPerspective = z.object({
    id: z.int(),
    source: zViewSource,
    main_claim: z.string(),
    frame: z.string(),
    key_points: z.array(z.string()),
    spectrum: zSpectrum,
    receipts: z.array(zLinkedReceipt),
    stance: z.enum([
        'opposes',
        'supports',
        'other'
    ]),
    contradicted_by: zElsewhere.nullable()
});

export type Perspective = z.infer<typeof zPerspective>;

/**
 * Exploration
 *
 * The Perspective Explorer's findings.
 */
export const zExploration = z.object({
    perspectives: z.array(zPerspective).default([]),
    common_facts: z.array(z.string()).default([]),
    divergence_points: z.array(zDivergence).default([]),
    summary: z.string().default(''),
    common_fact_receipts: z.array(z.array(zLinkedReceipt)).default([])
});

export type Exploration = z.infer<typeof zExploration>;

/**
 * AgentState
 *
 * What one agent is doing.
 */
export const zAgentState = z.object({
    id: z.enum([
        'analyzer',
        'source',
        'perspective',
        'socrates'
    ]),
    status: z.enum([
        'idle',
        'thinking',
        'searching',
        'analyzing',
        'done',
        'error'
    ]),
    message: z.string(),
    progress: z.int(),
    result: z.union([
        zAnalysis,
        zVerification,
        zExploration
    ]).nullable(),
    error: z.string().nullable()
});

export type AgentState = z.infer<typeof zAgentState>;

/**
 * AgentStatusEvent
 *
 * An agent's state has changed.
 */
export const zAgentStatusEvent = z.object({
    event: z.literal('agent_status'),
    data: zAgentState
});

export type AgentStatusEvent = z.infer<typeof zAgentStatusEvent>;

/**
 * CheckResult
 *
 * A check, as far as it has come.
 */
export const zCheckResult = z.object({
    format: z.literal(1).default(1),
    id: z.string(),
    status: z.enum([
        'running',
        'done',
        'failed'
    ]),
    created_at: z.iso.datetime({ offset: true, local: true }),
    language: z.enum(['en', 'ko']),
    brain: z.string(),
    document: zDocument,
    coverage: zCoverage,
    analysis: zAnalysis.nullable(),
    verification: zVerification,
    exploration: zExploration,
    problems: z.array(zProblem),
    versions: z.record(z.string(), z.string()),
    usage: zUsage
});

export type CheckResult = z.infer<typeof zCheckResult>;

/**
 * ViewsPanel
 *
 * The other views.
 */
export const zViewsPanel = z.object({
    panel: z.literal('views').default('views'),
    data: zExploration
});

export type ViewsPanel = z.infer<typeof zViewsPanel>;

/**
 * PanelUpdateEvent
 *
 * Something is ready to be shown.
 */
export const zPanelUpdateEvent = z.object({
    event: z.literal('panel_update'),
    data: z.union([
        zAnalysisPanel,
        zSourcesPanel,
        zViewsPanel
    ])
});

export type PanelUpdateEvent = z.infer<typeof zPanelUpdateEvent>;
