"""What the reader needs to know of a language: patterns over the shape of a sentence (see `phrase`)."""

from functools import cache
from importlib import import_module
from typing import Literal

import msgspec

from aiascg.extraction.phrase import Pattern
from aiascg.model.patterns import pattern
from aiascg.model.text import Lang

# "party" and "each" are named; a "pronoun" looks for its antecedent, and "same" repeats the subject before it.
SubjectKind = Literal["party", "each", "stranger", "pronoun", "same", "thing"]
# A "window" is a stretch that ends at an event, and "earliest" a time before which the act may not be done.
TimeKind = Literal["date", "within", "before", "every", "window", "earliest", "same", "vague", "ambiguous", "unitless"]

NOTHING = pattern(r"\A(?!)")


def one_of(words: str) -> str:
    """A pattern for any of the words, which spaces separate; `_` is a space within one."""
    return "(?:" + "|".join(sorted(words.split(), key=len, reverse=True)).replace("_", " ") + ")"


class Syntax(msgspec.Struct, frozen=True):
    """Sentences, modals, subjects and conditions."""

    spaced: bool
    sentence_end: Pattern  # over the text of a token and the next one, with a line between them
    abbreviation: Pattern
    modal: Pattern  # groups: obligation, prohibition, permission, and exempt for the lack of a duty or right
    modal_prefix: Pattern  # what may share a word with a modal
    modal_suffix: Pattern
    bare_duty: Pattern  # a duty with no modal, from the last group on; `s` or `t` is its subject
    inverting: Pattern  # a word that `inverted` cannot match without, which is quicker to look for
    inverted: Pattern  # a right stated as the exception to a rule, with the groups `s` and `act`
    interposed: Pattern  # between subject and modal
    interruption: Pattern  # words that part "shall" from "have the right" or "be entitled"
    subordinate: Pattern  # ends the words before a modal that belongs to a subordinate clause
    subordinate_after: Pattern
    relative: Pattern  # a relative clause that is a norm if its sentence has no other
    embedded: Pattern  # the words between a modal and a later one that its object governs
    defining: Pattern
    opening_subject: Pattern
    negative_claim: Pattern  # a denial that a later "or will" goes on with
    reported_subject: Pattern  # `s` of a "that" clause which runs on to the modal
    not_a_statement: Pattern  # a stretch that only looks like a duty with no modal
    open_condition: Pattern  # the words before a modal that is still inside a list of conditions
    subjects: tuple[tuple[SubjectKind, Pattern], ...]  # the group `s`, in the words before a modal
    negative_subject: Pattern
    negative_lead: Pattern  # "in no event shall"
    negative_front: Pattern  # the words before a modal, where they end in a denied subject
    negative_item: Pattern  # the "not", `v`, apart from its modal: "shall: (a) not sell"
    liability: Pattern
    exempting: Pattern  # a predicate that, denied, is no ban: "be liable", "be prevented from"
    apposition: Pattern  # goes on with a subject, between commas
    remark: Pattern  # a statement that stands before a norm in its sentence
    label: Pattern  # a heading that has run into its sentence
    topic: Pattern  # an object that stands apart before the subject: 就设备款，
    list_apart: Pattern  # a lead-in whose items are cases or choices, not objects of its verb
    list_of_cases: Pattern  # a lead-in whose items are its conditions
    whole_norm: Pattern  # an item with a subject and modal of its own
    neutral_lead_in: Pattern
    coordinated_subject: Pattern  # a thing that is the subject of a later clause of the sentence
    beneficiary: Pattern  # a predicate whose subject is owed something
    entitles: Pattern  # a modal whose complement may be a noun
    answers_for: Pattern  # a modal that is its own verb, after a fronted object
    takes_a_noun: Pattern  # a modal that no plain verb follows
    always_binds: Pattern  # a modal that is a duty whatever its subject
    inert_front: Pattern  # words before a modal that show it to allocate a risk, not a task
    total: Pattern  # a sentence that limits the sum of the one before it
    antecedent: Pattern
    either_role: Pattern
    agent: Pattern  # the doer of a passive, as the group `s`
    other_agent: Pattern  # starts an act whose doer is not a party
    later_subject: Pattern  # the group `s` after its modal: "nor shall the Buyer", 禁止乙方
    passive: Pattern
    done_by_a_party: Pattern  # a passive with its doer, whose subject is not bound even if it is a party
    no_norm: Pattern  # starts a predicate that states no duty or right
    binds_a_thing: Pattern  # starts a predicate that is a duty although its subject is a thing
    paper: Pattern  # a subject that some party writes, so that what it "shall include" is a duty
    exercised: Pattern  # a passive that only a party can bring about, although it names none
    inert_subject: Pattern  # a thing about which nobody has a duty
    limit: Pattern  # a predicate that only limits a sum
    deadline_ban: Pattern  # a ban on being late, which is a duty
    power: Pattern
    lead_opener: Pattern  # where the words of the next norm begin
    connective: Pattern
    body_end: Pattern
    front_condition: Pattern
    back_condition: Pattern
    exception: Pattern
    start: Pattern  # "upon delivery", with the event as the group `a`
    payment_start: Pattern  # the event `a` that follows a sum
    harmless: Pattern  # words that change nothing of what is owed or when
    as_before: Pattern  # "in that case"
    disapplies: Pattern  # a sentence that makes an exception to the one before it
    open_lead_in: Pattern
    heading_bearer: Pattern
    coordinator: Pattern
    no_verb: Pattern  # starts an act that shares the verb of the one before it
    verb: Pattern  # the group `verb`
    recipient: Pattern  # the group `s`
    times: tuple[tuple[TimeKind, Pattern], ...]  # the groups `v` (value), `a` (event), `unit` and `first`
    event: Pattern  # the words of a time's event, where its group `a` only marks their start
    units: tuple[tuple[str, Pattern], ...]
    pays: Pattern
    not_an_amount: Pattern  # a limit, threshold or price for one unit, as the group `v`
    cap: Pattern  # the groups `v` and `base`
    accrual: Pattern  # the groups `unit` or `v`
    first_tier: Pattern  # the period for which a first rate holds
    later_tier: Pattern  # the rate for each period after that
    sum_as_base: Pattern  # "R of M"
    restated_share: Pattern  # a share of the sum `whole`, given again as the figure `v`
    formula: Pattern  # a sum that is more than one number or rate
    vague_sum: Pattern
    open_sum: Pattern  # a sum `v` that is vague unless its clause has a `sum_source`
    sum_source: Pattern


class Vocabulary(msgspec.Struct, frozen=True):
    """Words for roles, faults and sums, which fill what a sentence leaves out."""

    payer_role: Pattern
    supplier_role: Pattern
    also: Pattern  # carries the subject over from the sentence before
    failure: Pattern
    penalty: Pattern
    interest: Pattern
    rate_of_interest: Pattern
    one_off: Pattern  # "interest" that is a share of a sum, not a rate
    overdue_sum: Pattern
    anyones_duty: Pattern
    price_payment: Pattern
    repayment: Pattern
    supply: Pattern
    supplying: Pattern
    task: Pattern  # a passive verb that some party must do, so that it matters which
    sender: Pattern  # the party that a thing comes from
    vouching: Pattern  # a party that answers for what follows
    at_the_cost_of: Pattern  # the party who pays for a passive act
    outgoing: Pattern  # a cost that some party must pay to others
    unsaid_party: Pattern  # one party, with nothing to say which
    on_time: Pattern  # shows that "promptly" means "as agreed"
    choice: Pattern  # "whichever is earlier"
    two_starts: Pattern  # the events `a` and `b`, with nothing to say which counts
    whichever: Pattern
    other_time: Pattern  # a deadline that gives way to another
    sets_aside: Pattern  # an exception to the clause that it cites
    sole_remedy: Pattern
    changes_a_sum: Pattern  # a credit, a cap or an exception
    off_the_bill: Pattern  # a credit against whatever is billed
    liability_cap: Pattern
    aside_of_a_sum: Pattern  # words of such a sentence that say nothing of what it changes
    paid_ahead: Pattern  # a sum that counts towards the price
    thereafter: Pattern
    earnest: Pattern
    advance: Pattern
    rate: Pattern
    base: Pattern  # what a rate is a share of, as the group `base`
    due: Pattern  # a word that says that a sum is owed, in place of a verb
    negation: Pattern
    negation_of_both: Pattern
    receipt: Pattern  # shows that an event is the arrival of something sent
    filler: Pattern  # words that add nothing to the name of an event
    event_opener: Pattern  # what stands before or after an event's own words
    anaphor: Pattern
    bare_notice: Pattern  # an event that only repeats the norm's condition
    recurring: Pattern  # an event that may happen again
    each_one: Pattern
    signing: Pattern
    taking_effect: Pattern
    date_name: Pattern
    commencement: Pattern  # the date `v` on which the contract starts
    expiry_date: Pattern
    renewal: Pattern
    going_on: Pattern  # opens a sentence in which the contract lasts until someone objects
    period_end: Pattern
    ending: Pattern
    terminating: Pattern
    ends_it: Pattern  # an act that ends the contract
    expiring: Pattern
    acceptance: Pattern
    deemed_acceptance: Pattern
    objection: Pattern
    warranty_period: Pattern  # its length `v` from the event `a`
    warranty_end: Pattern
    extreme: Pattern
    both_events: Pattern
    delay: Pattern
    about_delay: Pattern  # the other words of being late
    bare_delay: Pattern
    grace: Pattern
    cure: Pattern
    unpaid: Pattern
    named_day: Pattern  # a day `v` by which something is late, other than its plain due date
    undisputed: Pattern
    any_sum: Pattern
    delivering: Pattern
    stated_sum: Pattern  # a sum's `name` and its value `v`
    price: Pattern
    operator: Pattern
    share: Pattern
    sum_opener: Pattern
    sum_name: Pattern
    payment_method: Pattern
    remainder: Pattern
    instalment: Pattern
    cumulative: Pattern
    qualifies_sum: Pattern  # words that make a sum other than the one stated
    unit_price: Pattern
    that_payment: Pattern  # the late payment itself, as a base
    part_period: Pattern
    double: Pattern
    any_invoice: Pattern
    claiming: Pattern
    not_simple: Pattern
    day_count: Pattern
    judgment: Pattern  # what no attestation can settle
    answerable: Pattern  # a modal that assigns a risk or a cost
    ending_by_notice: Pattern  # an act whose verb is "notify" and that ends the contract
    infinitive: Pattern
    own_verb: Pattern  # in an object, a verb that a time after it may belong to
    sequel: Pattern  # words that can go on with an act after its deadline
    opens_an_object: Pattern
    described: Pattern  # an object with a clause of its own
    a_notice: Pattern  # in a lead time: "30 days' notice"
    the_wronged: Pattern  # a subject that is the other party to the one in its condition
    shared_object: Pattern  # a sentence in which two modals may govern one object, or be alternatives
    some_parties: Pattern  # "the Lender Parties", who are not all of them
    or_else: Pattern  # another act that would do as well
    requiring: Pattern  # starts a right to make the other side do something
    alternative: Pattern
    auxiliary: Pattern
    fronted_object: Pattern
    enumeration: Pattern
    item_separator: Pattern
    this_contract: Pattern
    of_a_thing: Pattern
    site: Pattern  # a kind of place, which "of" and a name may follow
    first_day: Pattern
    last_day: Pattern
    in_advance: Pattern
    in_arrears: Pattern
    consent: Pattern
    the_other: Pattern
    narrows: Pattern  # an exception that says what the act is not about
    preface: Pattern  # opens words before the subject that say where or why a norm holds
    surviving: Pattern
    force_majeure: Pattern
    force_majeure_only: Pattern
    extension: Pattern
    onset: Pattern
    all_parties: Pattern
    suspension: Pattern
    level: Pattern  # the `measure` that must reach a rate
    convention: Pattern  # any sentence that may state a convention
    all_times: Pattern
    roll_over: Pattern
    rounding: Pattern
    prevailing: Pattern
    business_day: Pattern
    weekdays_except: Pattern
    listed_day: Pattern
    many_senses: Pattern
    monthly_rent: Pattern
    the_rent: Pattern
    naming: Pattern
    about_interest: Pattern  # what simple interest on any overdue sum says anyway
    about_a_sum: Pattern  # words that name a sum, or say what it is for or where it goes
    mere_name: Pattern  # a bracket that only names or restates what precedes it
    periodic_sum: Pattern  # a sum that is billed again and again
    the_rest: Pattern
    third_payee: Pattern  # a payment to someone who is not a party
    proof: Pattern
    whoever: Pattern
    demanding: Pattern
    reporting: Pattern  # a condition that is itself a notice
    no_event: Pattern  # words that cannot name something that happens
    bare_expiry: Pattern
    objecting: Pattern
    the_following: Pattern
    no_noun_phrase: Pattern  # words that cannot be the object of a verb
    no_object: Pattern  # words after a verb that are not just its object
    no_predicate: Pattern  # opens what is only the end of a predicate
    pronoun: Pattern
    loose_end: Pattern
    reported: Pattern  # opens a clause whose subject a later verb may have
    proviso: Pattern  # later words that limit a norm
    limiting: Pattern  # opens a condition that restricts a norm, and does not start it
    one_party: Pattern  # a subject that is whichever party something happens to
    governs_a_noun: Pattern  # ends the words before a party that is no subject of the main verb
    dangling: Pattern  # an act whose last words have been taken for something else
    unfinished: Pattern  # a sentence that a page break has cut short
    arriving: Pattern  # a verb that its destination follows
    stative: Pattern
    secrecy: Pattern  # what is kept secret, as the group `v`
    goods: Pattern
    papers: Pattern
    cases: tuple[tuple[str, Pattern], ...]  # an act's cases, each as the group `v`
    zones: tuple[tuple[str, Pattern], ...]
    places: tuple[tuple[str, Pattern], ...]  # whose holidays a calendar keeps


class Grammar(msgspec.Struct, frozen=True):
    lang: Lang
    syntax: Syntax
    words: Vocabulary


@cache
def grammar_of(lang: Lang) -> Grammar:
    package = f"aiascg.extraction.{lang}"
    return Grammar(lang, import_module(f"{package}.syntax").SYNTAX, import_module(f"{package}.vocabulary").VOCABULARY)
