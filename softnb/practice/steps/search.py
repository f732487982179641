"""The steps of gradient descent, annealing, a particle swarm and an ant colony."""

import numpy as np

from softnb.practice.exercise import Mistake, step

# move = -rate * slope;  moved = x + move
DESCEND = [
    *step(
        "move",
        Mistake("Went uphill", lambda move: -move, "The slope points up. Subtract: x − η f′(x)."),
        Mistake("No learning rate", lambda move, rate: move / rate, "Multiply the slope by η."),
    ),
    *step(
        "moved",
        Mistake("Only the change", lambda move: move, "That is the move. Add it to x."),
        Mistake("The slope", lambda slope: slope, "That is f′(x). Now take the step."),
    ),
]

# exponent = -loss / temperature;  uphill = np.exp(exponent);  chance = 1 if loss <= 0 else uphill
ACCEPT = [
    *step(
        "exponent",
        Mistake(
            "No minus sign",
            lambda exponent: -exponent,
            "The greater the loss, the smaller the chance: the exponent is negative.",
        ),
        Mistake(
            "Multiplied by the temperature",
            lambda loss, temperature: -loss * temperature,
            "Heat should make a loss matter less, so divide by the temperature.",
        ),
        Mistake(
            "The fraction upside down",
            lambda exponent: 1 / exponent if exponent else 0,
            "The exponent is the loss over the temperature, not the other way around.",
        ),
        Mistake("No temperature", lambda loss: -loss, "Divide the loss by the temperature."),
    ),
    *step(
        "uphill",
        Mistake(
            "Divided outside the exponent",
            lambda loss, temperature: np.exp(-loss) / temperature,
            "The division belongs in the exponent: exp(−loss / T).",
        ),
        Mistake(
            "The chance of refusing",
            lambda uphill: 1 - uphill,
            "exp(−loss / T) is itself the chance of going. Do not take it from 1.",
        ),
        Mistake("Only the exponent", lambda exponent: exponent, "Raise e to that power."),
        Mistake("Never uphill", 0, "That is a hill climber. A worse move has its chance too."),
    ),
    *step(
        "chance",
        Mistake(
            "A chance above 1",
            lambda uphill: uphill,
            "The formula is only for worse moves. A move that is no worse has the chance 1.",
        ),
        Mistake(
            "Gains refused",
            lambda chance, loss: chance * (loss >= 0),
            "A negative loss is a gain, and a gain is always taken: its chance is 1.",
        ),
    ),
]

# kept = 0.7 * v;  own_pull = 1.5 * r1 * (own - x);  social_pull = 1.5 * r2 * (best - x)
# velocity = kept + own_pull + social_pull
FLY = [
    *step(
        "r2",
        Mistake(
            "One draw for both pulls",
            lambda r1: r1,
            "Each pull has its own draw: r₁ for its own best, and r₂ for the swarm's.",
        ),
    ),
    *step(
        "kept",
        Mistake("No inertia", 0, "The particle keeps some of its old velocity: add ω v."),
        Mistake("No braking", lambda v: v, "With all of v kept, it never settles. Multiply by ω."),
        Mistake(
            "Inertia on the position",
            lambda x: 0.7 * x,
            "The particle keeps a share of its velocity, not of its position.",
        ),
    ),
    *step(
        "own_pull",
        Mistake("No pull of its own best", 0, "Its own best place pulls too: add c₁ r₁ (p − x)."),
        Mistake(
            "The swarm's best twice", lambda x, best, r1: 1.5 * r1 * (best - x), "One pull is to p."
        ),
        Mistake(
            "Pushed from its own best",
            lambda own_pull: -own_pull,
            "The way to its own best place is p − x, not x − p.",
        ),
    ),
    *step(
        "social_pull",
        Mistake("No pull of the swarm", 0, "The swarm's best pulls too: add c₂ r₂ (g − x)."),
        Mistake(
            "Pushed from the swarm's best",
            lambda social_pull: -social_pull,
            "The way to the swarm's best place is g − x, not x − g.",
        ),
        Mistake(
            "Its own best twice", lambda x, own, r2: 1.5 * r2 * (own - x), "This pull is to g."
        ),
        Mistake(
            "Pulled from its own best",
            lambda own, best, r2: 1.5 * r2 * (best - own),
            "Both pulls start where the particle is now: the second is along g − x.",
        ),
    ),
    *step(
        "velocity",
        Mistake(
            "Pushed away",
            lambda kept, velocity: 2 * kept - velocity,
            "The way to a best place is p − x or g − x, not the reverse.",
        ),
        Mistake(
            "No strengths",
            lambda kept, velocity: kept + (velocity - kept) / 1.5,
            "Each pull is also multiplied by its strength, 1.5.",
        ),
        Mistake(
            "No draws",
            lambda kept, x, own, best: kept + 1.5 * (own + best - 2 * x),
            "Multiply each pull by its draw too, or every particle flies the same way.",
        ),
        Mistake(
            "The draws swapped",
            lambda kept, x, own, best, r1, r2: kept + 1.5 * (r2 * (own - x) + r1 * (best - x)),
            "r₁ goes with the particle's own best, and r₂ with the swarm's.",
        ),
        Mistake(
            "Places, not gaps",
            lambda kept, own, best, r1, r2: kept + 1.5 * (r1 * own + r2 * best),
            "A pull is along the gap from the particle to the place: subtract x from each.",
        ),
        Mistake(
            "Inertia on everything",
            lambda kept, velocity: kept + 0.7 * (velocity - kept),
            "Only the old velocity is multiplied by ω. The two pulls are added in full.",
        ),
    ),
]

# appeal = pheromone / distances**beta;  allowed = np.where(visited, 0, appeal)
# chances = allowed / allowed.sum()
CHOOSE_CITY = [
    *step(
        "beta",
        Mistake("Far cities attract", lambda beta: -beta, "Ants prefer near cities: divide by dᵝ."),
        Mistake("No power", 1, "Raise the distance to the power β. A mere factor cancels out."),
        Mistake("No distances", 0, "Divide the pheromone by the distance to the power β."),
    ),
    *step(
        "appeal",
        Mistake(
            "The power on the pheromone too",
            lambda pheromone, distances, beta: (pheromone / distances) ** beta,
            "β is the power of the distance alone.",
        ),
        Mistake(
            "The powers swapped",
            lambda pheromone, distances, beta: pheromone**beta / distances,
            "β is the power of the distance. The pheromone's power, α, is 1.",
        ),
        Mistake(
            "No pheromone",
            lambda distances, beta: 1 / distances**beta,
            "These ants learn nothing from one another. Multiply by the pheromone.",
        ),
    ),
    *step(
        "allowed",
        Mistake(
            "Visited cities stay open",
            lambda appeal: appeal,
            "A tour visits each city once. Give a visited city an appeal of 0.",
        ),
    ),
    *step(
        "chances",
        Mistake(
            "Appeal, not chance",
            lambda allowed: allowed,
            "Those are the appeals. Divide by their sum, as for a roulette wheel.",
        ),
        Mistake(
            "Divided too early",
            lambda allowed, appeal: allowed / appeal.sum(),
            "Your chances add up to less than 1. Strike out the visited cities, then divide.",
        ),
        Mistake(
            "Divided by the largest",
            lambda allowed: allowed / allowed.max(),
            "The chances must add up to 1, so divide by the sum.",
        ),
    ),
]
