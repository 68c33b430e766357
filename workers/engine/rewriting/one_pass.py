"""Notes for methods that read only the opening, and keep what their model wrote."""

from workers.engine.rewriting.gate import Gate


def share_read(read: int, total: int) -> str:
    if read == total:
        return f"The model read all {total:,} words."
    return f"The model read only the first {read:,} of {total:,} words ({read * 100 // total}%)."


def failures(gate: Gate) -> list[str]:
    return [f"“{r.text}” failed the check. {' '.join(r.reasons)}" for r in gate.rejected]
