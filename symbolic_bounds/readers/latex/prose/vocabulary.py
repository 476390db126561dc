"""The words that the grammar knows. A new phrase is one entry here, and one test."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from .clauses import Cue, Role, Span

T = TypeVar("T")


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Phrases(Generic[T]):
    """Each key lists phrases between commas. In a phrase `a|b` is either word, and `a?` may be left out."""

    def __init__(self, rows: Mapping[str, T]) -> None:
        self._rows: dict[tuple[str, ...], T] = {}
        self._longest: dict[str, int] = {}
        for listed, value in rows.items():
            for phrase in listed.split(","):
                choices = ([*each.rstrip("?").split("|"), *[""] * each.endswith("?")] for each in phrase.split())
                for spelt in (tuple(filter(None, each)) for each in product(*choices)):
                    self._rows[spelt] = value
                    self._longest[spelt[0]] = max(len(spelt), self._longest.get(spelt[0], 0))

    def at(self, texts: Sequence[str], start: int) -> tuple[T, int] | None:
        """The longest phrase that starts there, and where it ends."""
        if start >= len(texts) or not (longest := self._longest.get(texts[start])):
            return None
        for end in range(min(start + longest, len(texts)), start, -1):
            if (spelt := tuple(texts[start:end])) in self._rows:
                return self._rows[spelt], end
        return None

    def among(self, texts: Sequence[str]) -> str:
        """The first phrase in the texts, or nothing."""
        found = ((start, self.at(texts, start)) for start, text in enumerate(texts) if text in self._longest)
        return next((" ".join(texts[start : match[1]]) for start, match in found if match), "")


def phrases(listed: str) -> Phrases[bool]:
    return Phrases({listed: True})


# Clauses

THEN = Cue(Role.ASSERT)
CUES = Phrases(
    {
        "let, fix, consider, pick, take, introduce, draw, are given": Cue(Role.DECLARE),
        "given, fixing": Cue(Role.DECLARE, Span.PASSAGE, is_fronted=True),
        "define, have defined|set|put, set, put, abbreviate, given|defined by": Cue(Role.DEFINE),
        "write, denote, denote by, call, have written|denoted": Cue(Role.DEFINE, kind="naming"),
        "defining, letting, putting": Cue(Role.DEFINE, is_fronted=True),
        "writing, denoting, denoting by": Cue(Role.DEFINE, kind="naming", is_fronted=True),
        "choose, select, substitute, plug in?": Cue(Role.CHOOSE, Span.PASSAGE),
        "the best|optimal|right choice|value is": Cue(Role.CHOOSE, Span.PASSAGE),
        "by|on|upon|after? choosing|taking|setting|picking|selecting|substituting, by? plugging in?, "
        "with|for the choice of?, with": Cue(Role.CHOOSE, Span.PASSAGE, is_fronted=True),
        "suppose|assume|say further|also|now|moreover|first|next|instead? that?, suppose|assume in addition that?, "
        "only assume that?": Cue(Role.ASSUME, Span.PASSAGE),
        "assuming|supposing that?, under the assumption|condition|hypothesis that?": Cue(
            Role.ASSUME, Span.PASSAGE, is_fronted=True
        ),
        "consider|treat|take the case that|where|when|of?, case": Cue(Role.ASSUME, Span.ARGUMENT),
        "if, when, whenever, provided that?, as|so long|soon as, given that, once, "
        "in|for the? case that|where|when|of?": Cue(Role.ASSUME, Span.SENTENCE, "if", True),
        "for": Cue(Role.DECLARE, Span.SENTENCE, "for", True),
        "for all|any|every|each|arbitrary, at any|every|each": Cue(Role.DECLARE, Span.SENTENCE, "every", True),
        "where, here, in which": Cue(Role.DESCRIBE, kind="where"),
        "for some, there is|are|exists|exist": Cue(Role.DECLARE, kind="exists"),
        "such that, be such that, satisfying, whose, subject to, for which": Cue(Role.ASSUME, kind="such"),
        "then, hence, thus, so, so that, therefore, whence, consequently, accordingly, clearly, obviously, indeed, "
        "since, because, as, in particular, in this|that case, it follows that?, it holds that?, it is clear that, "
        "have that?, has, get|gets that?, obtain|obtains that?, find|finds that?, see|sees that, know that, "
        "conclude|deduce|infer that?, claim|show|prove|note|notice|observe|recall|remark|check|verify that?, "
        "noting|observing|recalling that?, arrive at, remember that": THEN,
        "by, using, use, used, from, due|thanks to, according to, applying, apply, combining, invoking, in view of, "
        "under": Cue(Role.CITE),
        "which": Cue(Role.CITE, kind="which"),
    }
)
# These start a clause even with no comma before them.
BREAKING = words(
    "if when whenever provided where for such satisfying then hence thus so therefore whence since because which "
    "we one it there assuming whose"
)
FILLERS = phrases(
    "we, one, us, let us, now, also, first, next, finally, further, furthermore, moreover, additionally, again, "
    "in addition, and, but, that, will, shall, may, can, always, still, just, simply, thereby, indeed, instead, "
    "similarly, likewise, as usual|before|above, to this end, for brevity|short|convenience|simplicity|concreteness, "
    "without loss of? generality?, by symmetry, for the sake? of? a? contradiction, to the contrary, "
    "towards|toward a contradiction, by way of contradiction, for now, for the moment, in what follows, "
    "throughout the|this? paper|section|work|note|notes|article|chapter|proof?, from now|here on, henceforth, "
    "on the other hand, conversely, otherwise, respectively, proof, the following holds|hold?, which holds, valid, "
    "the|both|all minimum|minima|maximum|maxima being assumed? to? be? attained, which we? assume to exist, "
    "which is valid|true, this holds, holds, hold, that is, meaning that?, namely, the fact that"
)
RESTATING = phrases("that is, meaning, namely, the following")
EVERYWHERE = phrases("throughout, from now|here on, henceforth, in what follows, always, standing")
FOR_A_WHILE = phrases(
    "first, case, contradiction, contrary, for now, for the moment, induction, inductive, inductively, "
    "temporarily, begin, start, otherwise, conversely"
)
ANEW = words("now next instead finally second secondly conversely otherwise")
ADDING = phrases("further, furthermore, also, moreover, additionally, in addition")

# A clause with one of these is read only where a rule accounts for that word.
NEGATIONS = words(
    "not no never nor neither none nothing cannot without unless except even iff whether possibly perhaps maybe might "
    "could would rather unlike whereas although though despite false fails fail failed wrong incorrect impossible "
    "violated violates drop dropped remove relax tempting trivial trivially vacuous ? assumes assumed considers "
    "hopefully ideally compare contrast treats handles covers excludes requires required needs"
)
HEDGES = NEGATIONS | words(
    "or either some only should than however almost approximately roughly nearly eventually asymptotically often "
    "sometimes most least probability conditionally conditioned otherwise else exists exist require need needed"
)
ASIDES = phrases(
    "typically, usually, commonly, in practice, by default, in our|the|all experiments|simulations|implementation, "
    "figure|fig @?, table @|1|2|3|4|5|6|7|8|9|below|above|shows|lists|gives|reports, "
    "plot|plots|plotted, earlier|previous|prior work|works|papers|analyses|results, "
    "some|other|many authors, recovers|recovering, reduces to, with equality, equality holds|occurs, "
    "coincide|coincides, is tight|sharp|attained|achieved"
)
CHANCES = phrases("probability, high probability, very high probability")
EXAMPLES = phrases("for example|instance|illustration, as an example|illustration, to illustrate, example|examples :")
# The text turns to another case.
TURNS = phrases(
    "otherwise, else, conversely, in general, general, remaining, remains, rest, opposite, complementary, reverse, "
    "other case|cases|direction|hand|regime|values, cases, either|any|each|every|second|last|next|nontrivial case, "
    "contradiction|contradicts|contradicting|absurd|impossible, completes|concludes|finishes|settles|proves, done, "
    "regardless, whatever, whichever, leaves, turn|turning, if not, fails, unconditionally, altogether, removing, "
    "in summary, summarising, summarizing, overall, for the upper|lower bound, "
    "for the second|third|fourth|last|final|other claim|assertion|statement|part|inequality"
)
RETRACTIONS = phrases(
    "drop|drops|dropped|dropping, remove|removed|removing, relax|relaxed|relaxing, lift|lifted, no longer, "
    "without $, without the|this|that|them|these|those|any|assuming|requiring, need not, "
    "not necessarily|needed|required|assume, "
    "allow|allowed|allowing, may be, extend|extends, dispense, forget, unnecessary, arbitrary, general, any sign"
)
CHANGES = phrases("we now? double|halve|increase|decrease|change|modify|enlarge|shrink|perturb the|it")
REBINDINGS = phrases(
    "redefine|redefined|redefining, replace|replacing $, abuse|abusing, reuse|rename, now denotes|stands"
)
# In a sentence with one of these, a name may be getting another meaning.
SHIFTS = phrases(
    "henceforth|henceforward|hereafter|hereinafter|onwards|onward, from now|here on, from this point, in what follows, "
    "in the sequel, for|in the rest|remainder, abuse|abusing, reuse|reusing|recycle|recycling|redefine|rename, "
    "overload|overloading|overloaded, we understand|mean|intend, we shall|will understand|mean, "
    "letter|letters|symbol|symbols|name $, we now? mean, new|another|different meaning|role|sense, this time"
)
# Just after a name: it is being given one.
NAMING = phrases(
    "stand|stands|denote|denotes|mean|means|represent|represents|refer|refers|designate|designates|signifies, "
    "range|ranges|run|runs|vary|varies over|in|through, will|shall be, for|as a|an|any, is|are now, "
    "play|plays|takes the role|part, can|may be any|anything|arbitrary, serve|serves|acts as, become|becomes, "
    "index|indexes|counts|measures|labels|indicates"
)
CALLED = phrases("denoted|called|written|named|labelled|labeled by|as? $")  # the name comes last
PLACES = words("interval ball disc disk circle axis half-line segment range domain")  # a range, in words
SUBSTITUTING = words("substitute substituting plug plugging")
SUPPOSITIONS = words("assumption assumptions hypothesis hypotheses condition conditions restriction requirement")
# Around a display: it is a goal or a condition.
GOALS = phrases(
    "want|wish|hope|aim|like|need|needs|suffices|enough|remains|sufficient to, goal, want, need|needs, "
    "require|requires|required|requirement, equivalent|equivalently, iff, only if, solve|solves|solving, ensure, "
    "the error in, "
    "mistake|mistakes|mistakenly|erroneously|wrongly|incorrectly|fallacy|flawed|misconception, "
    "conjecture, whether, ask|asks, tempting, naive|naively, wrong, false, incorrect"
)
# It holds only sometimes, or only nearly.
RESERVATIONS = phrases(
    "to zero, optimum|optimal|optimality|stationary|stationarity|equilibrium, "
    "solution|solutions|root|roots, sufficiently, enough, "
    "approximately|approximate|approximation|roughly|heuristically|numerically, high probability, "
    "probability at least, probability $, on the|this|that event, "
    "eventually|asymptotically, in the limit, unless, except, might, suitable, "
    "neglect|neglecting|ignore|ignoring|dropping|discarding, first|second|leading|higher order, "
    "first-order|second-order|higher-order|lower-order|leading-order, up to, fixed point, unjustified, soon|long as, "
    "minimise|minimize|maximise|maximize|minimising|minimizing|maximising|maximizing, for small|large, at the"
)
# A lone relation may be an equation or a rule, where a chain would be an argument.
EQUATIONS = phrases(
    "criterion|criteria, same as, "
    "condition|conditions|constraint|constraints, equation|equations, ensures|guarantee|guarantees, contradiction, "
    "induction|inductive, example, becomes|reads, update|updates, recursion|recurrence, model, must, should, would, "
    "satisfies|satisfy|obeys, rearranging, cannot"
)
DENIALS = phrases(
    "not hold|true|have|follow|claim|imply|always|necessarily|valid, doesn't|don't hold|have|claim, "
    "is|are false|wrong|incorrect|invalid, fails, cannot have|conclude|claim|expect"
)
# The arithmetic is not that of the reals.
OTHER_ARITHMETIC = words("modulo mod modular characteristic semiring tropical xor")
YIELDING = words("gives give yields yield shows implies leads makes proves results produces")
# Just before a display, these put it forward as a result.
LINKING = YIELDING | words("is are equals as that to from by reads states says find finds obtain have get gets write")
DERIVING = words(
    "expand expanding expansion simplify simplifying rearrange rearranging compute computing computation calculate "
    "calculation calculating algebra sum summing add adding subtract subtracting multiply multiplying divide dividing "
    "square squaring integrate integrating differentiating substituting substitution plugging inserting combining "
    "together collecting factoring completing telescoping unrolling iterating bound bounding estimate rewrite "
    "rewriting written writing computed logarithms expectations expectation exponentiating identity rule formula "
    "convexity concavity linearity monotonicity follows therefore explicitly words conditioning averaging evaluating"
)
CONCLUDING = words("required desired claimed stated needed promised before above usual in shown")  # after "as"
RESTRICTIONS = phrases(
    "regime, restrict|restricted|restricting|confine, homogeneity, rescale|rescaled|rescaling, "
    "normalise|normalize|normalised|normalized|normalising|normalizing, impose|imposed, work in|under|with, "
    "focus on, only consider, may take|assume"
)
# Words that no rule reads may narrow the range of a name that they do not show.
OF_RANGES = phrases(
    "small|smaller|tiny|large|larger|huge|big|close|near|far|positive|negative|nonnegative|nonpositive|bounded, "
    "order|sort|relabel them, ordered|sorted|relabelling|relabeling|dominates|exceeds|agree|equal|region, "
    "vacuous|trivial|discard|exclude|excluded|ignore, are done, at least|most one, chosen|specified|fixed later"
)
MEASURES = words("size length dimension width depth radius degree order horizon rate parameter weight")
OBEYING = words("satisfies satisfy obeys obey")
ACHIEVING = words("satisfies obeys achieves attains guarantees enjoys ensures incurs suffers is")
SHARES = words("probabilities weights fractions proportions shares frequencies")
DEFINING = phrases("define|defined|defines|denote|denoted|denotes|set|put")
RESULTS = words("@ lemma theorem proposition corollary inequality fact claim bound formula identity")
PRONOUNS = words("it its they their them both latter former these")
OF_CHANCE = phrases(
    "independent|independence|independently|iid|uncorrelated|memoryless|martingale|gaussian|normal|uniform|uniformly, "
    "exchangeable|centred|centered|subgaussian|deterministic|identically|symmetric|copy|copies|noiseless, "
    "markov chain|property, markovity, data processing, never"
)
UPDATES = words("update updates updated recursion recurrence iteration iterates rule sets plays defined evolves")

NOTATION = re.compile(
    r"notation|preliminar|set-?up|setting|problem (formul|statem)|model|definition|assumption"
)  # titles
TECHNICAL = words("finite exist exists defined well-defined measurable integrable attained")  # the checker grants these
OF_DATA = words("data data-dependent dataset estimator stopping adaptive adaptively adapted statistic")
OF_SAMPLES = words(
    "noise noisy estimate sample samples empirical observation observed outcome output label reward drawn"
)
EXERCISES = re.compile("exercise|problem|question|conjecture")  # environments
OF_CONSTANTS = words("constant constants fixed deterministic nonrandom number size level variance expected mean true")

# Noun phrases

COLLECTIVES = words("sequence pair triple family list collection tuple")
DETERMINERS = words("a an the two three four any all every each our this these those its their another both")
PREPOSITIONS = words("of on in at over from to between under with without within into per after before against up by")
VERBS = words(
    "be is are being was were denote denotes stand stands represent represents has have having satisfy satisfies obey "
    "obeys take takes taking equal equals lie lies belong belongs form forms follow follows gives give yields yield "
    "shows implies holds hold means becomes does do can may must will"
)
CLOSED = DETERMINERS | PREPOSITIONS | VERBS | HEDGES | BREAKING | words("and but that whose let also while using via")
# Nouns for a statement: the formula beside one is mentioned, not made.
ABSTRACT = SUPPOSITIONS | words(
    "case cases regime range region event events inequality inequalities bound estimate identity equation claim fact "
    "constraint property relation statement consequence contradiction possibility situation setting question "
    "conclusion result example exception goal convention"
)
# A description with one of these says more than a role does.
CONSTRAINING = re.compile(
    r"\w+est|smaller|larger|greater|bigger|tiny|huge|small|large|big|close|enough|sufficient\w*|suitabl\w|appropriate\w*|absolute|universal|numerical|optim\w+|"
    r"m(in|ax)im\w+|solutions?|roots?|unique|same|its|their|corresponding|resulting|conjugate|dual|sum|product|ratio|"
    r"square|inverse|difference|total|average|upper|lower|limit|normali\w+|certain|particular|specific|true|last|next"
)
HARMLESS = words(
    "fixed arbitrary given finite known unknown measurable integrable square-integrable nonempty deterministic "
    "nonrandom scalar free tuning initial target current desired differentiable twice continuously jointly "
    "twice-differentiable finite-valued mutually distributed discrete common generic"
)


class Meaning(NamedTuple):
    """Of a noun or an adjective. Properties are those of `properties.py`."""

    certain: str = ""
    likely: str = ""
    is_generic: bool = False  # a noun that names a sort, where others name a role


ADJECTIVES = Phrases(
    {
        "strictly? positive": Meaning("positive"),
        "strictly? negative": Meaning("negative"),
        "nonnegative": Meaning("nonnegative"),
        "nonpositive": Meaning("nonpositive"),
        "nonzero": Meaning("nonzero"),
        "real, real-valued": Meaning("real"),
        "integer, integral, integer-valued": Meaning("integer"),
        "random": Meaning("random"),
        "complex, complex-valued, imaginary": Meaning("complex"),
        "independent": Meaning("random independent"),
        "iid, independent and? identically distributed": Meaning("random iid"),
        "centred, centered, zero-mean, mean-zero": Meaning("random centred"),
        "standard normal|gaussian|normals|gaussians distribution|law?": Meaning("random standard"),
        "normal, gaussian, normals, gaussians, normally distributed, normal|gaussian distribution|law": Meaning(
            "random normal"
        ),
        "bernoulli distribution|law?": Meaning("random bernoulli"),
        "poisson distribution|law?": Meaning("random poisson"),
        "exponential, exponentially distributed, exponential distribution|law": Meaning("exponential"),
        "uniform, uniformly distributed, uniform distribution|law": Meaning("uniform"),
        "rademacher": Meaning("random rademacher"),
        "subgaussian": Meaning("random subgaussian"),
        "cauchy, heavy-tailed, pareto, extended, extended-valued, nonintegrable": Meaning("wild"),
        "convex": Meaning("convex"),
        "concave": Meaning("concave"),
        "strictly|strongly convex": Meaning("convex vague"),
        "strictly|strongly concave": Meaning("concave vague"),
        "nondecreasing, monotonically? increasing": Meaning("increasing"),
        "nonincreasing, monotonically? decreasing": Meaning("decreasing"),
        "strictly increasing": Meaning("increasing vague"),
        "strictly decreasing": Meaning("decreasing vague"),
        "strictly? positive definite, positive-definite": Meaning("matrix pd"),
        "positive semidefinite, positive-semidefinite, nonnegative definite, psd": Meaning("matrix psd"),
        "negative definite": Meaning("matrix nd"),
        "negative semidefinite": Meaning("matrix nsd"),
        "symmetric": Meaning("symmetric"),
        "nonsingular, invertible": Meaning("matrix invertible"),
        "hermitian, unitary": Meaning("matrix complex"),
        "closed, compact, proper, uniformly bounded, lower semicontinuous": Meaning("vague"),
    }
)
_NOUNS = {
    "number, real, real number, scalar": Meaning("real", is_generic=True),
    "constant, parameter, value, point, quantity, variable, coefficient, term": Meaning(is_generic=True),
    "integer, whole number": Meaning("integer", is_generic=True),
    "natural number": Meaning("integer nonnegative", "count", True),
    "index, indices": Meaning("integer", "count"),
    "random variable": Meaning("random", is_generic=True),
    "rademacher sign": Meaning("random rademacher", is_generic=True),
    "random sign": Meaning("random sign", is_generic=True),
    "function, map, mapping": Meaning("function", is_generic=True),
    "sequence": Meaning("sequence", is_generic=True),
    "probability? distribution, probability measure, law": Meaning("distribution", is_generic=True),
    "probability? mass function, pmf, probability vector": Meaning("masses", is_generic=True),
    "martingale": Meaning("martingale", is_generic=True),
    "supermartingale": Meaning("martingale supermartingale", is_generic=True),
    "submartingale": Meaning("martingale submartingale", is_generic=True),
    "martingale difference sequence?": Meaning("martingale differences", is_generic=True),
    "events": Meaning("event", is_generic=True),
    "markov chain": Meaning("random markov", is_generic=True),
    "vector": Meaning("vector column", is_generic=True),
    "unit vector": Meaning("vector column length-one", is_generic=True),
    "matrix, matrices": Meaning("matrix grid", is_generic=True),
    "gradient, subgradient, direction, iterate": Meaning("vector"),
    "operator, hessian, jacobian, preconditioner, projection, rotation, permutation, "
    "quaternion, unitary, unitaries": Meaning("matrix vague"),
    "covariance matrix|matrices": Meaning("matrix grid psd"),
    "root of unity, imaginary unit, phasor": Meaning("complex"),
    "measure, kernel": Meaning("unnormalised vague"),
    "set, subset": Meaning("set vague"),
    "number of": Meaning("nonnegative", "integer count"),
    "diameter, radius, radii, standard deviation, variance": Meaning("nonnegative", "positive"),
    "sample|batch|alphabet|population size, dimension, horizon, time horizon, blocklength, "
    "block length, cardinality": Meaning("nonnegative", "integer count"),
    "size, degree, depth, count": Meaning("", "integer count"),
    "round, step, iteration, time, time step, epoch, arm, sample, trial, sweep, symbol, letter, item, "
    "episode, observation, coordinate": Meaning("", "integer nonnegative"),
    "step size, step-size, stepsize, step length, learning rate, rate, scale, temperature, "
    "lipschitz|smoothness|regularisation|regularization constant|parameter, smoothness, margin, "
    "precision, width, bandwidth, length, variance proxy, noise level, power, budget, "
    "modulus, sensitivity, signal-to-noise ratio, snr, privacy parameter, order": Meaning("", "positive"),
    "error, distance, norm, weight, gap, cost, loss, losses, penalty": Meaning("", "nonnegative"),
    "probability, probabilities": Meaning("unit", "fraction"),
    "confidence level|parameter?, discount factor, momentum, fraction, proportion, "
    "accuracy, tolerance, significance level, bias, contraction factor": Meaning("", "fraction"),
    "mean, action, reward, response, label, threshold, level, offset, shift, slope, intercept, exponent, "
    "factor, score, filter, reference, buffer, distortion": Meaning(),
}
COUNTED = words(  # after a formula, they show it to be a count
    "experts bins balls clients workers agents machines devices nodes vertices edges users players classes clusters "
    "layers neurons mistakes queries messages codewords draws tosses flips blocks keys hypotheses tasks coupons buckets"
)
NOUNS = Phrases({**{re.sub(r"(,|$)", r"s\1", key): value for key, value in _NOUNS.items()}, **_NOUNS})
# A description in these words alone gives a name no role.
SORT_WORDS = HARMLESS | words(
    "strictly positive negative nonnegative nonpositive nonzero real reals number numbers integer integers natural "
    "whole scalars constant constants parameter parameters point points value values"
)
COMPARATIVES = Phrases(
    {
        "strictly? greater|larger|bigger|more than, exceeding|exceeds|exceed, above": "gt",
        "strictly? less|smaller than, below": "lt",
        "at least, no|not less|smaller than, greater|larger than or equal to, bounded from? below by": "ge",
        "at most, no|not greater|larger|more than, not exceeding, does|do not exceed, "
        "less|smaller than or equal to, "
        "bounded from? above by": "le",
        "equal to, given by, defined as|by, set to": "eq",
        "different|distinct from, not equal to": "ne",
    }
)
NUMERALS = {"zero": "0", "one": "1", "unit": "1", "two": "2", "three": "3"}
ATTRIBUTES = Phrases(
    {
        "mean vector?, expectation, expected value, means": "mean",
        "variance, variances": "variance",
        "covariance matrix?": "covariance",
        "standard deviation": "deviation",
        "second moment": "second",
        "parameter, success probability, rate, variance proxy|factor": "parameter",
        "values in": "values",
        "law, distribution": "law",
    }
)
SURELY = phrases("almost surely, with probability one|1, surely, everywhere, holds, hold, in this|that order")
FINITE = phrases("take|takes|taking finitely many values")
INDEX_LETTERS = frozenset("ijklmnst")
MAY_COUNT = frozenset("lpqrsLRB") | {"ell"}  # a reader takes these for integers after `r >= 1`
PARAMETER_LETTERS = words("alpha beta gamma delta epsilon eta theta lambda rho")  # no author counts with these
COUNT_LETTERS = frozenset("ijkmndKMNT")  # a reader takes these for integers, unless the text says otherwise
# The words with which a text may describe a built-in notation, and still mean it.
BUILT_IN = {
    "e": words("euler number constant base natural logarithm logarithms"),
    "pi": words("circle constant"),
    "Phi": words("standard normal gaussian cumulative distribution function cdf"),
    "Q": words("standard normal gaussian tail function probability q-function complementary"),
    "Gamma": words("euler gamma function"),
    "H": words("shannon entropy entropies joint conditional discrete function random variable usual"),
    "I": words("shannon mutual information conditional usual random variables"),
    "TV": words("total variation total-variation distance usual distributions"),
    "KL": words("kullback-leibler kullback--leibler kl divergence relative entropy usual distributions"),
    "*": words("multiplication product"),
    "[]": words(""),
}
OTHER_ENTROPIES = phrases("neumann|renyi|rényi|tsallis|differential|cross|quantum|collision entropy, cross-entropy")
