Option Explicit

Private WithEvents Host As Application

Private Sub Workbook_Open()
    ' An add-in opens before any workbook is visible, so it may have to wait for one.
    Set Host = Application
    Describe
End Sub

Private Sub Host_WorkbookActivate(ByVal Wb As Workbook)
    Describe
End Sub

Private Sub Describe()
    Dim wasSaved As Boolean
    wasSaved = ThisWorkbook.Saved
    On Error GoTo notYet
    DescribeXlpluginFunctions ThisWorkbook
    Set Host = Nothing
notYet:
    ThisWorkbook.Saved = wasSaved
End Sub
