"""Reports of an earthquake that never happened."""

WIRE = (
    "A magnitude 6.4 earthquake struck the coastal town of Marlow on Monday, leaving 12 dead and 40 injured. "
    "The quake destroyed 300 homes in the old quarter and cut power to most of the province. "
    "Governor Elena Ruiz visited the harbour district in the afternoon. "
    "She promised tents and blankets for every family by nightfall. "
    "Rescue teams with dogs searched the rubble of a collapsed school through the night. "
    "The coast road remained closed because of fallen rocks."
)
REPRINT = WIRE.replace("in the afternoon", "during the afternoon") + " Distributed by the Coast Courier."
CORRECTED = WIRE.replace("12 dead", "14 dead")
LOCAL = (
    "Twelve people were killed when an earthquake hit Marlow on Monday, and forty were injured. "
    "Through the night, rescue teams searched the rubble of a collapsed school with dogs. "
    "Bakeries handed out free bread beside the town hall. "
    "An earthquake in 1974 killed 200 people in the same valley."
)
UPDATE = (
    "The death toll from the Marlow earthquake rose to 15 on Tuesday, officials said. "
    "Engineers found deep cracks in the Orla dam and began to drain the reservoir. "
    "The quake destroyed 450 homes in the old quarter and cut power to most of the province."
)
ELSEWHERE = (
    "A bus crash near Tarvin killed 7 people on Monday. "
    "Police closed the mountain pass and questioned the driver about the brakes."
)
FIRST_ZH = (
    "周一，云岭县发生6.4级地震，造成12人死亡，40人受伤。地震导致300间房屋倒塌，全县大部分地区停电。"
    "救援队伍连夜在倒塌的学校搜救被困人员。县政府向受灾群众发放了帐篷和棉被。"
)
UPDATE_ZH = (
    "截至周二，云岭县地震遇难人数上升至十五人，另有40人受伤。救援队伍连夜在倒塌的学校继续搜救被困人员。"
    "工程师发现水库大坝出现裂缝，已经开始放水。"
)
HOMES = (
    "The Marlow earthquake destroyed part of the coastal town on Monday. "
    "The quake destroyed 450 homes in the old quarter and cut power to most of the province."
)
HOMES_ZH = "云岭县周一发生地震。地震导致450间房屋倒塌，全县大部分地区停电。工程师发现水库大坝出现裂缝。"
INQUIRY = (
    "The coast road remained closed because of fallen rocks. "
    "Rescue teams with dogs searched the rubble of a collapsed school through the night. "
    "Prosecutors opened a criminal inquiry into the builder on Friday. "
    "Police arrested the chief engineer at the airport. "
    "Sign up for our morning newsletter to get the latest stories."
)
