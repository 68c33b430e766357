from workers.engine.methods.pseudo_title.loop import summarize

__all__ = ["summarize"]
