"""The extension's entry point. LibreOffice runs a copy of this file from the root of the .oxt."""

import unohelper

from xlplugin.hosts.calc import addin, names, repair

g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(addin.addin_class(), names.SERVICE, addin.SERVICES)
g_ImplementationHelper.addImplementation(
    repair.RepairJob, names.REPAIR_JOB, ("com.sun.star.task.Job",)
)
