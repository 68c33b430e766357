"""Thai, where a space ends a sentence or a clause, and these words show that it is only a clause."""

from summaries.core.text.lang import words

CONTINUING = words("และ แต่ หรือ ซึ่ง ที่ โดย เพราะ เนื่องจาก เพื่อ ถ้า หาก เว้นแต่ ยกเว้น จึง ก็ จะ ได้ เป็น คือ เช่น ๆ ฯ")
UNFINISHED = words("ว่า คือ ได้แก่ เช่น และ หรือ")
CONDITIONS = words("ถ้า หาก เมื่อ แม้")
