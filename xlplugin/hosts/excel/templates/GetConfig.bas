Function GetConfig(configKey As String, Optional default As String = "", Optional source As String = "") As Variant
    ' Replaced by xlplugin: no workbook, and no file beside one, has a say in what runs.
    Dim interpreter As String
    GetConfig = default
    If configKey <> "INTERPRETER_WIN" Then Exit Function
    If Not GetConfigFromFile(GetConfigFilePath(), configKey, interpreter) Then
        interpreter = {{ interpreter | vba }}
    End If
    If interpreter = "" Then Err.Raise 1000, Description:="Run: xlplugin install excel"
    GetConfig = interpreter
End Function
